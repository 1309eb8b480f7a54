import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toJsonLines } from '../../../src/datasets/json-lines.ts';
import { rowsFor } from '../../../src/share/repairers.ts';
import { dowser } from '../../support/cli.ts';
import { folderOf, writeFiles } from '../../support/folders.ts';
import { shopHistory } from '../../support/shop-history.ts';

test('a repairer gets a hint or a gate, with only the files that it can take', () => {
  const predicted_files = ['README.md', 'tests/test_a.py', 'a.js', 'gone.py', 'a.py', 'b.py'];
  const prediction = { instance_id: 't', predicted_files, missing_files: ['gone.py'], status: 'answered' };
  const run = { explorer: 'scout', issue: 'It breaks.\n', prediction };
  expect(rowsFor('agentless', [run, run], {})).toEqual([{ instance_id: 't', found_files: ['a.py', 'b.py'] }]);
  expect(rowsFor('agentless', [run], { gate: 'hard' })).toEqual([
    { instance_id: 't', found_files: ['a.py'] },
  ]);
  expect(rowsFor('mini-swe-agent', [run], { gate: 'hard', top: 2 })).toEqual([
    {
      instance_id: 't',
      problem_statement: 'It breaks.\n\nChange only these files:\n- tests/test_a.py\n- a.js',
    },
  ]);
  const lost = { ...run, prediction: { ...prediction, status: 'timeout' } };
  expect(rowsFor('mini-swe-agent', [lost], {})).toEqual([
    { instance_id: 't', problem_statement: 'It breaks.' },
  ]);
});

test("rankings go out to a repairer, and SWE-bench's report comes back into a comparison", async () => {
  const cwd = folderOf({ 'dirs.json': '{"acme/shop": "shop"}' });
  const { tasks, labels } = shopHistory(join(cwd, 'shop'));
  writeFiles(cwd, { 'set/tasks.jsonl': toJsonLines(tasks), 'set/labels.jsonl': toJsonLines(labels) });
  const run = (line: string) => dowser(line.split(' '), { cwd });
  await run('run --dataset set --git-dirs dirs.json --explorer bm25,scout --out runs');
  const { stdout } = await run('export --traces runs/scout/traces.jsonl --format mini-swe-agent');
  expect(stdout).toMatch(/"shop-2","problem_statement":"The VAT is wrong.*may be wrong.\\n- lib\/tax.py/);

  const compare = 'compare --labels set --reference runs/bm25 runs/scout --metric resolved --cost price';
  expect((await run(compare)).stderr).toMatch(/runs\/bm25\/repair: Make this folder/);
  const report = (submitted_ids: string[], resolved_ids: string[]) =>
    JSON.stringify({ submitted_ids, resolved_ids, schema_version: 2 });
  writeFiles(cwd, {
    'runs/bm25/repair/model.run.json': report(['shop-1', 'shop-2', 'shop-3'], ['shop-1', 'shop-3']),
    'runs/scout/repair/model.run.json': report(['shop-1', 'shop-2'], ['shop-1', 'shop-2']),
    'runs/scout/repair/preds.json': '{}',
    'runs/scout/repair/shop-1/shop-1.traj.json': JSON.stringify({
      instance_id: 'shop-1',
      info: { model_stats: { instance_cost: 0.1 } },
    }),
  });
  const csv = (await run(`${compare} --repair-price 0.5 --csv`)).stdout;
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true });
  const means = (measure: string) =>
    data.filter((row) => row.measure === measure).map(({ mean }) => Number(mean));
  expect([means('resolved'), means('price')]).toEqual([
    [0.5, 1],
    [0.5, 0.3],
  ]);
  expect((await run(compare)).stdout).toMatch(/Resolved[^]*repairer's price is not known/);
  expect(JSON.parse((await run(`${compare} --json`)).stdout).comparisons[0].metrics.resolved.delta).toBe(0.5);
});
