// Rebuilds datasets/published/figures. Usage: tsx scripts/publish.ts FOLDER...
// The folders hold, at any depth, the files that sources.json names. A run with no file keeps its figures.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { importFiles } from '../src/datasets/import-files.ts';
import { parseLabels, type Label } from '../src/datasets/manifests.ts';
import { parsePredictions } from '../src/datasets/predictions.ts';
import {
  runFiguresOf,
  taskFiguresOf,
  type Figures,
  type RunFigures,
} from '../src/experiments/published/figures.ts';
import { PUBLISHED, type PublishedBenchmark } from '../src/experiments/published/sources.ts';

const OUT = process.env.FIGURES_OUT ?? 'datasets/published/figures';

const paths = new Map(
  process.argv
    .slice(2)
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
    )
    .map((path) => [basename(path), path]),
);

async function readLabels(name: string): Promise<Label[]> {
  const path = paths.get(name);
  if (!path) throw new Error(`None of these folders has ${name}.`);
  const bytes = readFileSync(path);
  return name.endsWith('.labels.jsonl') ? parseLabels(bytes) : (await importFiles([{ name, bytes }])).labels;
}

async function figuresOf(benchmark: PublishedBenchmark, before?: Figures): Promise<Figures> {
  const labels = await readLabels(benchmark.labels);
  const tasks = labels.map((label) => taskFiguresOf(label, benchmark.hasFunctions));
  const kept = JSON.stringify(tasks) === JSON.stringify(before?.tasks) ? before?.runs : undefined;
  const read = (runId: string) => {
    const path = paths.get(`${benchmark.id}.${runId}.jsonl`);
    return path === undefined ? undefined : parsePredictions(readFileSync(path), labels);
  };
  const scouted = read('scout');
  const runs = benchmark.runs.map(({ id }): [string, RunFigures] => {
    const [predictions, old] = [read(id), kept?.[id]];
    if (!predictions && old) return [id, old];
    if (!predictions) throw new Error(`None of these folders has ${benchmark.id}.${id}.jsonl.`);
    const fresh = runFiguresOf(labels, predictions, scouted ?? [], benchmark.hasFunctions);
    return [id, { ...fresh, confidence: fresh.confidence ?? old?.confidence }];
  });
  return { tasks, runs: Object.fromEntries(runs) };
}

for (const benchmark of PUBLISHED) {
  const file = `${benchmark.id}.json`;
  const shipped = join('datasets/published/figures', file);
  const before = existsSync(shipped) ? (JSON.parse(readFileSync(shipped, 'utf8')) as Figures) : undefined;
  const { tasks, runs } = await figuresOf(benchmark, before);
  // A line for each run, so that a diff shows which one changed.
  const lines = Object.entries(runs).map(([id, run]) => `"${id}":${JSON.stringify(run)}`);
  writeFileSync(join(OUT, file), `{"tasks":${JSON.stringify(tasks)},"runs":{\n${lines.join(',\n')}\n}}\n`);
}
