import { describe, expect, test } from 'vitest';
import { readRepository } from '../../../src/cli/repository.ts';
import { STARTER_SNAPSHOTS, starterArchivePath } from '../../../src/datasets/starter.ts';
import { measureSnapshot } from '../../../src/pairs/cleanliness/measure.ts';
import { makeSide, withoutComments } from '../../../src/pairs/transforms/make-side.ts';
import {
  defaultSettings,
  transformsTowards,
  TRANSFORMS_VERSION,
} from '../../../src/pairs/transforms/settings.ts';
import { encode, snapshotOf } from '../../support/snapshots.ts';
import { everything, only, reader, sitesOf, transformed } from '../../support/transforms/sides.ts';

const guarded = (name: string) => `export function ${name}(a) {\n  if (a) return;\n  use('é');\n}\n`;
const DEEPEN = only('deepen-nesting');

describe('which files change', () => {
  test('only the code of the product, and every path stays', async () => {
    const others = ['test/a.js', 'dist/a.js', 'docs/a.js', 'src/a.d.ts', 'README.md'];
    const original = snapshotOf(
      Object.fromEntries(['src/a.js', ...others].map((path) => [path, guarded('f')])),
    );
    const { snapshot, changes } = await makeSide(original, DEEPEN, { reader });
    expect(changes).toEqual([{ path: 'src/a.js', sites: { 'deepen-nesting': 1 } }]);
    for (const path of others) expect(snapshot.text(path)).toBe(guarded('f'));
  });

  test('a byte-order mark and Windows line endings stay', async () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const { snapshot } = await makeSide(snapshotOf({ 'a.js': windows(guarded('f')) }), DEEPEN, { reader });
    const expected = await transformed('a.js', guarded('f'), DEEPEN);
    expect(expected).toContain('else');
    expect(snapshot.bytes('a.js')).toEqual(encode(windows(expected)));
  });

  test('a file that could not be written back as it was is left alone', async () => {
    const original = snapshotOf({
      'latin1.js': Buffer.from(guarded('f'), 'latin1'),
      'utf16.js': Buffer.from(`\uFEFF${guarded('f')}`, 'utf16le'),
      'mixed.js': guarded('f').replace('\n', '\r\n'),
    });
    expect((await makeSide(original, DEEPEN, { reader })).snapshot.id).toBe(original.id);
  });

  test('a Python helper that a test names is not private', async () => {
    const files = { 'a.py': 'def _twice(n):\n    return n + n\n\ndef f(a):\n    return _twice(a)\n' };
    const changesOf = async (files: Record<string, string>) =>
      (await makeSide(snapshotOf(files), only('inline-helpers'), { reader })).changes;
    expect(await changesOf(files)).toHaveLength(1);
    expect(await changesOf({ ...files, 'tests/test_a.py': "patch('a._twice')" })).toEqual([]);
  });

  test('the ablation takes the comments from Java too', async () => {
    const original = snapshotOf({
      'A.java': '/** Doc. */\nclass A {} // why\n',
      'a.js': 'eval(a); // why\n',
    });
    const side = await withoutComments(original, { reader });
    expect([side.text('A.java'), side.text('a.js')]).toEqual(['class A {}\n', 'eval(a);\n']);
  });

  test('it reports progress, and stops when asked', async () => {
    const controller = new AbortController();
    const seen: unknown[] = [];
    const onProgress = (progress: unknown) => (seen.push(progress), controller.abort());
    const original = snapshotOf({ 'a.js': guarded('f'), 'b.js': guarded('g') });
    await expect(
      makeSide(original, DEEPEN, { reader, onProgress, signal: controller.signal }),
    ).rejects.toThrow(/abort/);
    expect(seen).toEqual([{ done: 1, total: 2 }]);
  });
});

describe('seeds and doses', () => {
  const text = Array.from({ length: 400 }, (_, at) => guarded(`f${at}`)).join('');
  const changed = async (dose: number, seed = 1) => {
    const side = await transformed('a.js', text, only('deepen-nesting', dose, seed));
    return side.match(/f\d+(?=\(a\) \{\n {2}if \(a\) \{)/g) ?? [];
  };

  test('a dose is the share of the sites, and a higher one only adds to them', async () => {
    const [none, few, many, all] = await Promise.all([0, 0.25, 0.75, 1].map((dose) => changed(dose)));
    expect([none?.length, all?.length]).toEqual([0, 400]);
    expect((few?.length ?? 0) / 400).toBeCloseTo(0.25, 1);
    expect((many?.length ?? 0) / 400).toBeCloseTo(0.75, 1);
    expect(many).toEqual(expect.arrayContaining(few ?? []));
  });

  test('a seed picks the sites', async () => {
    expect(await changed(0.5, 2)).toEqual(await changed(0.5, 2));
    expect(await changed(0.5, 2)).not.toEqual(await changed(0.5, 3));
  });

  test('those that remove search terms are off by default', () => {
    expect(defaultSettings('messy').doses).toMatchObject({ 'blur-names': 0, 'strip-comments': 0 });
  });
});

describe('on axios', () => {
  const axios = () =>
    readRepository(
      `public/${starterArchivePath(STARTER_SNAPSHOTS.find((source) => source.package === 'axios')?.id ?? '')}`,
    );

  test('every transform fires', async () => {
    const messy = await makeSide(await axios(), everything('messy', 0.5), { reader });
    const cleaned = await makeSide(messy.snapshot, everything('clean'), { reader });
    for (const { name } of transformsTowards('messy'))
      expect(sitesOf(name, messy.changes), name).toBeGreaterThan(0);
    for (const { name } of transformsTowards('clean'))
      expect(sitesOf(name, cleaned.changes), name).toBeGreaterThan(0);
  });

  test('messy raises both measures by a quarter, and cleaning takes back half of that', async () => {
    const original = await axios();
    const { snapshot: messy } = await makeSide(original, defaultSettings('messy'), { reader });
    const { snapshot: cleaned } = await makeSide(messy, defaultSettings('clean'), { reader });
    const before = await measureSnapshot(original, reader);
    const after = await measureSnapshot(messy, reader);
    const back = await measureSnapshot(cleaned, reader);
    for (const measure of ['violationsPerKloc', 'cognitiveComplexity'] as const) {
      expect(after[measure]).toBeGreaterThanOrEqual(1.25 * before[measure]);
      expect(back[measure]).toBeLessThanOrEqual((before[measure] + after[measure]) / 2);
    }

    // Stored experiments make their sides again, so other output needs another version.
    expect([TRANSFORMS_VERSION, messy.id, cleaned.id]).toMatchInlineSnapshot(`
      [
        1,
        "31fca2e6ccd1acfcd3d75e0ac22cbfb8",
        "b7029aa76d5685ee6c2e104ad7b7b73a",
      ]
    `);
  });
});
