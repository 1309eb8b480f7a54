import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitByRepository } from '../../../src/datasets/task-groups.ts';
import { SnapshotView } from '../../../src/app/repository/snapshot-view.ts';
import { readRepository } from '../../../src/cli/repository.ts';
import { starterArchivePath } from '../../../src/datasets/starter.ts';
import { fatesIn, fatesInAnswer } from '../../../src/scoring/misses.ts';
import { SLICINGS } from '../../../src/scoring/slices.ts';
import { EVIDENCE_KINDS } from '../../../src/search/scout/evidence/kinds.ts';
import { reranked } from '../../../src/search/scout/weighed.ts';
import { testGraphHost } from '../../support/indexed-graph.ts';
import { answer, shellCall } from '../../support/replies.ts';
import { scriptedRun } from '../../support/scripted-run.ts';
import { STARTER_TASKS } from '../../support/starter.ts';

const files = Object.fromEntries([...'abcdefghijklmn'].map((name) => [`${name}.py`, 'rate = 1\n']));

it('tells how far each changed file got with an agent', async () => {
  const replies = [shellCall('ls c.py d.py'), shellCall('cat c.py'), answer('a.py', 'b.py')];
  const { events } = await scriptedRun({ files, replies });
  expect(fatesIn(events, ['e.py', 'd.py', 'c.py', 'b.py', 'a.py', 'notes.md'])).toEqual([
    { path: 'a.py', fate: 'first', place: 1 },
    { path: 'b.py', fate: 'low', place: 2 },
    { path: 'c.py', fate: 'read' },
    { path: 'd.py', fate: 'seen' },
    { path: 'e.py', fate: 'unseen' },
  ]);
});

it.each(['bm25', 'scout'])("gives the true place of a file below %s's ten", async (explorer) => {
  const { events, ranking } = await scriptedRun({ explorer, files });
  expect(ranking).toHaveLength(10);
  expect(fatesIn(events, ['m.py'])).toEqual([{ path: 'm.py', fate: 'low', place: 13 }]);
});

it("counts what a script's lookups showed it", async () => {
  const code = `export default async ({ issue, bm25, graph }) => {
    await bm25(issue, 2); await graph.sources(['a.py']); return ['n.py']; };`;
  const { events } = await scriptedRun({ explorer: 'script', files, settings: { code } });
  expect(fatesIn(events, ['a.py', 'b.py', 'c.py']).map(({ fate }) => fate)).toEqual([
    'read',
    'seen',
    'unseen',
  ]);
});

it('claims no cause that it cannot know', async () => {
  expect(fatesInAnswer(['a.py'], ['b.py'])[0].fate).toBe('unranked');
  expect(fatesIn((await scriptedRun({ replies: ['', '', ''] })).events, ['b.py'])[0].fate).toBe('unanswered');
});

it('slices a task five ways', () => {
  const sliced = (problem_statement: string, ...gold_files: string[]) =>
    SLICINGS.map(({ of }) => of({ repo: 'a/b', problem_statement }, { gold_files }));
  expect(
    sliced('Oops\nTraceback (most recent call last):\n  File "/x/lib/tax.py", line 3, in rate', 'lib/tax.py'),
  ).toEqual(['a/b', 'Python', 'Has a stack trace', 'Names a changed file', '1 file']);
  expect(sliced('See syntax.ts.', 'README.md', 'tax.ts', 'b.ts')).toEqual([
    'a/b',
    'JavaScript or TypeScript',
    'Has no stack trace',
    'Names no changed file',
    '2 files',
  ]);
});

it('splits any dataset by repository, evenly, whatever its order', () => {
  const property = fc.property(fc.array(fc.constantFrom(...'abcdefg'), { minLength: 1 }), (repos) => {
    const tasks = repos.map((repo, at) => ({ repo, instance_id: String(at) }));
    const { practice, exam } = splitByRepository(tasks);
    expect(practice.length + exam.length).toBe(tasks.length);
    expect(exam.filter(({ repo }) => practice.some((task) => task.repo === repo))).toEqual([]);
    const largest = Math.max(...repos.map((repo) => repos.filter((other) => other === repo).length));
    expect(Math.abs(practice.length - exam.length)).toBeLessThanOrEqual(largest);
    expect(splitByRepository(tasks.toReversed()).exam.reverse()).toEqual(exam);
  });
  fc.assert(property, { seed: 1 });
});

it('orders the shortlist on the workbench as scout does with that emphasis', async () => {
  const [{ snapshot, problem_statement: issue }] = STARTER_TASKS;
  const view = new SnapshotView(
    await readRepository(`dist/site/${starterArchivePath(snapshot)}`),
    testGraphHost(),
  );
  const weighed = await view.explain({ issue, ignored: [], others: [], inWords: false });
  const factors = fc.dictionary(
    fc.constantFrom(...Object.keys(EVIDENCE_KINDS)),
    fc.nat(30).map((tenths) => tenths / 10),
  );
  const property = fc.asyncProperty(factors, async (emphasis) => {
    const { files } = await view.scout(issue, [], 0, { emphasis });
    expect(
      reranked(weighed, emphasis)
        .slice(0, 10)
        .map(({ path }) => path),
    ).toEqual(files.map(({ path }) => path));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
