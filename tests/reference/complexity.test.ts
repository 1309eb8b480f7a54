import type { Linter } from 'eslint';
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';
import { loadWasm } from '../../src/cli/wasm-files.ts';
import { STARTER_SNAPSHOTS, starterArchivePath } from '../../src/datasets/starter.ts';
import { measureSnapshot } from '../../src/pairs/cleanliness/measure.ts';
import { SyntaxReader } from '../../src/pairs/syntax.ts';
import { readArchive } from '../../src/snapshot/archive.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { snapshotOf } from '../support/snapshots.ts';
import { sonarComplexities } from '../support/sonarjs.ts';

/** The others take most of a minute. */
const PACKAGES = process.env.DOWSER_ALL_PACKAGES ? undefined : ['axios', 'preact'];

const reader = new SyntaxReader(loadWasm);

test.each(STARTER_SNAPSHOTS.filter((starter) => PACKAGES?.includes(starter.package) ?? true))(
  'cognitive complexity agrees with eslint-plugin-sonarjs on $package',
  async ({ id, package: name }) => {
    const archive = readFileSync(new URL(`../../public/${starterArchivePath(id)}`, import.meta.url));
    await expectAgreement(name, await readArchive(new Blob([archive])));
  },
);

test("and on the TypeScript of Dowser's own shell commands", async () => {
  const folder = new URL('../../src/shell/commands/', import.meta.url);
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.ts$/.test(path),
  );
  const files = paths.map((path) => [path, readFileSync(new URL(path, folder))]);
  await expectAgreement('TypeScript', snapshotOf(Object.fromEntries(files)), ts.parser as Linter.Parser);
});

async function expectAgreement(name: string, snapshot: Snapshot, parser?: Linter.Parser): Promise<void> {
  const { files, unparsed } = await measureSnapshot(snapshot, reader);
  const disagreements: string[] = [];
  let [all, scoring] = [0, 0];
  for (const { path, functions } of files) {
    const unmatched = new Set(functions);
    all += functions.length;
    for (const { line, complexity } of sonarComplexities(path, snapshot.text(path) ?? '', parser)) {
      scoring++;
      // The innermost function on that line, unless several start on it.
      const around = [...unmatched].filter((ours) => ours.line <= line && line <= ours.endLine);
      const innermost = around.filter((ours) => ours.line === around.at(-1)?.line);
      const ours = innermost.find((ours) => ours.complexity === complexity) ?? innermost[0];
      if (ours?.complexity !== complexity)
        disagreements.push(`${path}:${line} scores ${complexity}, and ours ${ours?.complexity}`);
      if (ours) unmatched.delete(ours);
    }
    for (const { line, complexity } of unmatched) {
      if (complexity > 0) disagreements.push(`${path}:${line} scores 0, and ours ${complexity}`);
    }
  }
  console.log(`${name}: ${all} functions, ${scoring} above 0, ${disagreements.length} differ`, disagreements);
  // The grammar refuses a reserved word as the name of an export, which two of svelte's files have.
  expect(unparsed.length).toBeLessThanOrEqual(2);
  expect(scoring).toBeGreaterThan(50);
  // Of those that score, since the many that score 0 would agree with almost anything.
  expect(1 - disagreements.length / scoring).toBeGreaterThanOrEqual(0.98);
}
