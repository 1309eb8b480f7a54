import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dowser } from '../../support/cli.ts';
import { folderOf } from '../../support/folders.ts';

const DATA = '../shared/data';
const FIGURES = 'datasets/published/figures';

const { benchmarks } = JSON.parse((await dowser(['published', '--json'])).stdout);
const systemsOn = (n: number) => benchmarks.find((benchmark) => benchmark.n === n).systems;

/** The rows of the table whose header starts so, as cells. */
function expectedTable(header: string): string[][] {
  const readme = readFileSync(join(DATA, 'README.md'), 'utf8');
  const [table] = readme.slice(readme.indexOf(`| ${header}`)).split('\n\n');
  const cellsOf = (row: string) => row.split('|').slice(1, -1);
  return table
    .split('\n')
    .slice(2)
    .map((row) => cellsOf(row).map((cell) => cell.replace(/[`,]/g, '').trim()));
}

const percents = (metrics, keys: string[], digits: number) =>
  keys.map((key) => (metrics[key] * 100).toFixed(digits));

test("the shipped figures give LocAgent's published scores on Lite", () => {
  const run = systemsOn(274).find(({ id }) => id === 'locagent-claude-3.5');
  const cells = [
    percents(run.metrics, ['acc@1', 'acc@3', 'acc@5'], 2),
    percents(run.module_metrics, ['acc@5', 'acc@10'], 2),
    percents(run.function_metrics, ['acc@5', 'acc@10'], 2),
  ];
  expect([cells.map((figures) => figures.join(' / '))]).toEqual(expectedTable('File Acc@1'));
});

test("they give an independent scorer's table for Verified", () => {
  const keys = ['hit@1', 'hit@3', 'hit@5', 'mrr', 'recall@3', 'acc@5', 'f1', 'exact', 'error_rate'];
  const rows = systemsOn(499)
    .filter(({ id }) => id.includes('qwen'))
    .map(({ id, metrics }) => [id, ...percents(metrics, keys, 2)]);
  expect(rows.sort()).toEqual(expectedTable('Predictions').sort());
});

test('they give the table for Loc-Bench, with its tokens and prices', () => {
  const rows = systemsOn(559).map(({ id, metrics, tokens, price }) => [
    id.replace('chronorepo-', ''),
    ...percents(metrics, ['hit@1', 'hit@3', 'hit@5', 'acc@5'], 1),
    String(Math.round(tokens)),
    price === null ? '' : (price * 1000).toFixed(2),
  ]);
  const inCents = (row: string[]) => row.with(-1, row.at(-1) && Number(row.at(-1)).toFixed(2));
  expect(rows).toEqual(expectedTable('`loc-bench.chronorepo').map(inCents));
});

test('rebuilding them from the published files changes nothing', () => {
  const out = folderOf();
  execFileSync('npx', ['tsx', 'scripts/publish.ts', DATA], { env: { ...process.env, FIGURES_OUT: out } });
  expect(readdirSync(out)).toEqual(readdirSync(FIGURES));
  for (const name of readdirSync(out))
    expect(readFileSync(join(out, name)).equals(readFileSync(join(FIGURES, name))), name).toBe(true);
}, 120_000);
