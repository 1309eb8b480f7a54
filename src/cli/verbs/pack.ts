import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { caveatFor } from '../../datasets/dataset.ts';
import { MANIFEST_NAMES } from '../../datasets/manifests.ts';
import { writePack, type SnapshotToPack } from '../../datasets/pack-writer.ts';
import { snapshotName, tasksByRepository, tasksBySnapshot } from '../../datasets/task-groups.ts';
import { selectTasks } from '../../experiments/select-tasks.ts';
import { DEFAULT_SEED } from '../../explorers/settings.ts';
import { messageOf } from '../../text/errors.ts';
import { formatBytes, formatCount } from '../../text/format.ts';
import type { Task } from '../../trace/task.ts';
import { datasetFolder, openDataset, type OpenDataset } from '../dataset.ts';
import { atPath, makeFolder } from '../files.ts';
import { wholeNumber } from '../option-values.ts';

interface PackOptions {
  dataset: string;
  out: string;
  gitDirs?: string;
  name?: string;
  credit?: string;
  sample?: number;
  sampleSeed: number;
  limit?: number;
  labels: boolean;
  history: boolean;
}

export function addPack(program: Command): void {
  program
    .command('pack')
    .description("write a dataset and its tasks' snapshots as one file, to hand out or host")
    .requiredOption('--dataset <dir>', 'a folder with tasks.jsonl, or "starter"')
    .requiredOption('--out <file>', 'the pack to write')
    .option('--git-dirs <file>', 'a JSON file that maps owner/name to a local git directory')
    .option('--name <name>', "what the app calls the dataset; by default, the folder's name")
    .option('--credit <text>', 'whose work the dataset is')
    .option('--sample <n>', 'a seeded sample of n tasks', wholeNumber(1))
    .option('--sample-seed <n>', 'the seed of that sample', wholeNumber(0), DEFAULT_SEED)
    .option('--limit <n>', 'only the first n tasks', wholeNumber(1))
    .option('--no-labels', 'leave the answers out')
    .option('--no-history', 'leave the git history out')
    .action(pack);
}

export async function pack(options: PackOptions): Promise<void> {
  const { out, credit } = options;
  const folder = datasetFolder(options.dataset);
  if (MANIFEST_NAMES.some((name) => resolve(folder, name) === resolve(out)))
    throw new Error(`${out} would be overwritten. Choose another file for --out.`);
  if (existsSync(out) && (await stat(out)).isDirectory())
    throw new Error(`${out}: This is a folder, not a file.`);

  const source = await chosenPart(options, folder);
  const { tasks, labels, excluded } = source;
  const caveat = source.isShipped ? source.caveat : caveatFor(tasks);
  const dataset = {
    tasks,
    labels,
    excluded,
    name: options.name ?? basename(resolve(folder)),
    credit,
    caveat,
  };
  const problems = new Map<string, string>();
  const snapshots = readSnapshots(source, options.history, problems);

  // Written aside, so that a failure leaves neither half a pack nor a spoilt older one.
  const partial = `${out}.part`;
  await makeFolder(dirname(out));
  try {
    await atPath(out, () => writeFile(partial, writePack(dataset, snapshots)));
    if (problems.size === tasks.length)
      throw new Error(`No task's snapshot could be had: ${[...problems.values()][0] ?? ''}`);
    await atPath(out, () => rename(partial, out));
  } finally {
    await rm(partial, { force: true });
  }

  const size = formatBytes((await stat(out)).size);
  console.log(
    `${formatCount(tasks.length, 'task')} and ${formatCount(labels.length, 'label')} in ${out}, ${size}`,
  );
  const commitsIn = (group: Task[]) => new Set(group.flatMap(({ base_commit }) => base_commit ?? [])).size;
  if (!options.labels && options.history && tasksByRepository(tasks).some((group) => commitsIn(group) > 1))
    console.error(
      "A later task's git history can name the files that an earlier task's fix changed. --no-history leaves it out.",
    );
  if (problems.size > 0)
    console.log(
      `${formatCount(problems.size, 'task')} without a snapshot: ${[...problems.keys()].join(', ')}`,
    );
}

async function chosenPart(options: PackOptions, folder: string): Promise<OpenDataset> {
  const parts = (['labels', 'excluded'] as const).filter((part) => existsSync(join(folder, `${part}.jsonl`)));
  const dataset = await openDataset(options, [
    'tasks',
    ...parts.filter((part) => options.labels || part !== 'labels'),
  ]);
  const sample = options.sample ? { size: options.sample, seed: options.sampleSeed } : undefined;
  const tasks = selectTasks(dataset.tasks, { ...options, sample });
  const ids = new Set(tasks.map(({ instance_id }) => instance_id));
  return {
    ...dataset,
    tasks,
    labels: dataset.labels.filter(({ instance_id }) => options.labels && ids.has(instance_id)),
  };
}

/** A task whose snapshot cannot be had goes into `problems`. It stays in the dataset, which so keeps its id. */
async function* readSnapshots(
  { tasks, snapshotFor }: OpenDataset,
  withHistory: boolean,
  problems: Map<string, string>,
): AsyncGenerator<SnapshotToPack> {
  const groups = tasksBySnapshot(tasks);
  for (const [at, group] of groups.entries()) {
    const ids = group.map(({ instance_id }) => instance_id);
    const progress = `${at + 1}/${groups.length} ${ids.join(', ')}`;
    try {
      const whole = await snapshotFor(group[0]);
      const snapshot = withHistory ? whole : whole.withHistory(undefined);
      console.error(`${progress}: ${formatCount(snapshot.files.length, 'file')}`);
      yield { snapshot, name: snapshotName(group[0]), tasks: ids };
    } catch (error) {
      console.error(`${progress}: no snapshot. ${messageOf(error)}`);
      for (const id of ids) problems.set(id, messageOf(error));
    }
  }
}
