import { expect, test } from 'vitest';
import { parseSync } from 'vite';
import { readRepository } from '../../src/cli/repository.ts';
import { STARTER_SNAPSHOTS, starterArchivePath } from '../../src/datasets/starter.ts';
import { measureSnapshot } from '../../src/pairs/cleanliness/measure.ts';
import { makeSide, type MadeSide } from '../../src/pairs/transforms/make-side.ts';
import { defaultSettings } from '../../src/pairs/transforms/settings.ts';
import { reader } from '../support/transforms/sides.ts';

/** A second parser, which also knows a name that is declared twice. */
function unparsable({ snapshot, changes }: MadeSide): string[] {
  const errorsIn = (path: string) =>
    parseSync(path, snapshot.text(path) ?? '', { sourceType: 'unambiguous', showSemanticErrors: true })
      .errors;
  return changes.flatMap(({ path }) => errorsIn(path).map(({ message }) => `${path}: ${message}`));
}

test.each(STARTER_SNAPSHOTS)(
  'on $package, messy raises both measures and cleaning takes it back',
  async (source) => {
    const original = await readRepository(`public/${starterArchivePath(source.id)}`);
    const messy = await makeSide(original, defaultSettings('messy'), { reader });
    const cleaned = await makeSide(messy.snapshot, defaultSettings('clean'), { reader });
    expect.soft([...unparsable(messy), ...unparsable(cleaned)]).toEqual([]);

    const before = await measureSnapshot(original, reader);
    const after = await measureSnapshot(messy.snapshot, reader);
    const back = await measureSnapshot(cleaned.snapshot, reader);
    for (const measure of ['violationsPerKloc', 'cognitiveComplexity'] as const) {
      console.log(source.package, measure, ...[before, after, back].map((side) => side[measure].toFixed(1)));
      expect.soft(after[measure]).toBeGreaterThanOrEqual(1.25 * before[measure]);
      expect.soft(back[measure]).toBeLessThanOrEqual((before[measure] + after[measure]) / 2);
    }
  },
);
