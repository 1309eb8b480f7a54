import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Dataset } from '../datasets/dataset.ts';
import { noteOnAbsolutePaths } from '../datasets/predictions.ts';
import { mergeBatches } from '../experiments/import/merge.ts';
import { batchesIn, type Batch } from '../experiments/import/read-batches.ts';
import { cellOf, contenderOf } from '../experiments/results.ts';
import type { Contender } from '../scoring/comparison.ts';
import { ResultsReader } from '../share/results-reader.ts';
import { messageOf } from '../text/errors.ts';
import { atPath, isFolder, readTableAs } from './files.ts';
import { ResultsFolder } from './results-folder.ts';
import type { ScoringOptions } from './scoring-options.ts';

const PREDICTIONS = 'predictions.jsonl';

/** With the file that it came from, or the first of its shards. */
export type FiledContender = Contender & { path: string };

type FiledBatch = Batch & { path: string };

/** Each path is a file of results, or a folder that holds some at any depth. The first holds one set only. */
export async function readContenders(
  [first, ...paths]: readonly [string, ...string[]],
  dataset: Dataset,
  { onlyPredicted }: ScoringOptions,
): Promise<FiledContender[]> {
  const all = await contendersAt(first, dataset);
  const names = all.map(({ name }) => name).join(', ');
  if (all.length > 1)
    throw new Error(`${first} holds several sets of results (${names}). Name the folder or file of one.`);
  for (const path of paths) all.push(...(await contendersAt(path, dataset)));
  return all.map(({ path, name, taskIds, ...contender }, at) => ({
    ...contender,
    path,
    id: String(at),
    name: all.some((other) => other.name === name && resolve(other.path) !== resolve(path)) ? path : name,
    taskIds: onlyPredicted ? contender.predictions.map(({ instance_id }) => instance_id) : taskIds,
  }));
}

/** They are read and merged as the app does it: shards join, and a classmate's runs of the same tasks stay apart. */
async function contendersAt(path: string, dataset: Dataset): Promise<FiledContender[]> {
  const reader = new ResultsReader([dataset], dataset.name);
  const batches: FiledBatch[] = [];
  for (const file of await resultFilesAt(path)) batches.push(...(await batchesAt(file, reader, dataset)));
  if (batches.length === 0)
    throw new Error(`${path}: There is no ${PREDICTIONS} in this folder or below it.`);

  const taskIds = dataset.labels.map(({ instance_id }) => instance_id);
  return mergeBatches(batches, [], { id: dataset.id, taskIds }).map(({ set, results, batches: own = [] }) => {
    const { path: file = path, name = set.name } = (own[0] ?? {}) as Partial<FiledBatch>;
    const isWholeFile = own.length === 1 && batches.filter((batch) => batch.path === file).length === 1;
    for (const copy of own.slice(1) as FiledBatch[])
      if (copy.fingerprint === undefined) console.error(`${copy.path} has the same results as ${file}.`);
    const isNamedByFile = isWholeFile || set.fingerprint === undefined;
    return { ...contenderOf(set, results), path: file, name: isNamedByFile ? shortName(file) : name };
  });
}

async function resultFilesAt(path: string): Promise<string[]> {
  if (!isFolder(path)) return [path];
  if (existsSync(join(path, PREDICTIONS))) return [join(path, PREDICTIONS)];
  const below = await atPath(path, () => readdir(path, { recursive: true }));
  return below
    .filter((file) => basename(file) === PREDICTIONS)
    .sort()
    .map((file) => join(path, file));
}

async function batchesAt(path: string, reader: ResultsReader, { tasks }: Dataset): Promise<FiledBatch[]> {
  const batches = await readTableAs(path, (text) => {
    const file = reader.read(path, text);
    if (file.kind === 'paired' || file.kind === 'shared')
      throw new Error('It holds no predictions, traces or trajectories. Open it in the app.');
    if (file.kind === 'traces' && file.traces.length === 0) throw new Error(file.leftOut[0]);
    for (const sentence of file.kind === 'traces' ? file.leftOut : []) console.error(`Left out: ${sentence}`);
    return batchesIn(file, tasks, path);
  });
  const note = noteOnAbsolutePaths(
    path,
    batches.flatMap(({ runs }) => runs.map(({ prediction }) => prediction)),
  );
  if (note) console.error(note);
  return Promise.all(batches.map(async (batch) => ({ ...(await withTracesBeside(path, batch)), path })));
}

/** They tell which explorer and model made the predictions, and on what device. The figures do not need them. */
async function withTracesBeside(file: string, batch: Batch): Promise<Batch> {
  const folder = dirname(file);
  if (basename(file) !== PREDICTIONS || !existsSync(join(folder, 'traces.jsonl'))) return batch;
  try {
    const traces = (await new ResultsFolder(folder).read()).map((value) => ({ place: '', value }));
    const [traced] = batchesIn({ traces }, []);
    const runs = new Map(traced?.runs.map((run) => [cellOf(run), run]));
    return { ...batch, ...traced, runs: batch.runs.map((run) => ({ ...runs.get(cellOf(run)), ...run })) };
  } catch (error) {
    console.error(`Going on without its traces: ${messageOf(error)}`);
    return batch;
  }
}

/** A file's name without its ending, or its folder's where the name says nothing. */
export function shortName(file: string): string {
  const { name } = parse(file);
  return ['predictions', 'traces', 'labels'].includes(name) ? basename(dirname(resolve(file))) : name;
}
