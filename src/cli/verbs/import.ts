import type { Command } from 'commander';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import {
  CATALOGUE,
  findBenchmark,
  HUB_URL,
  pageOf,
  selectedBy,
  type Benchmark,
} from '../../datasets/catalogue.ts';
import { goldFunctions } from '../../datasets/gold-functions.ts';
import { downloadBenchmark } from '../../datasets/hub.ts';
import { importFiles } from '../../datasets/import-files.ts';
import type { ImportedDataset } from '../../datasets/import.ts';
import { MANIFEST_NAMES, manifestFiles } from '../../datasets/manifests.ts';
import { datasetPathsAmong, type DatasetFile } from '../../datasets/unpack-files.ts';
import { Outliner } from '../../graph/outliner.ts';
import { messageOf } from '../../text/errors.ts';
import { formatBytes, formatCount } from '../../text/format.ts';
import { atPath, isFolder, makeFolder, readAs, replaceFile } from '../files.ts';
import { readGitDirs, snapshotForTask } from '../task-snapshots.ts';
import { loadWasm } from '../wasm-files.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('turn a SWE-bench-style benchmark into tasks and labels')
    .argument(
      '<source...>',
      'JSONL, JSON, CSV or Parquet files with instance_id, repo, base_commit, problem_statement and patch; ' +
        `a folder; or one to download: ${CATALOGUE.map(({ key }) => key).join(', ')}`,
    )
    .requiredOption('--out <dir>', 'where to write tasks.jsonl, labels.jsonl and excluded.jsonl')
    .option(
      '--functions',
      'derive gold functions where a row has no edit_functions; this reads each repository',
    )
    .option(
      '--git-dirs <file>',
      'a JSON file that maps owner/name to a local git directory; implies --functions',
    )
    .action(importDataset);
}

interface ImportFlags {
  out: string;
  functions?: boolean;
  gitDirs?: string;
}

export async function importDataset(
  sources: string[],
  { out, functions, gitDirs }: ImportFlags,
): Promise<void> {
  const files: DatasetFile[] = [];
  for (const source of sources) files.push(...(await filesOf(source)));
  const [first = '', ...others] = sources;
  const selection = await benchmarkNamed(first);
  if (others.length > 0 && (await Promise.all(sources.map(benchmarkNamed))).some((one) => one?.repos))
    throw new Error('A selection from the catalogue is imported by itself.');
  const dataset = selectedBy(selection ?? {}, await importFiles(files));
  const outputs = MANIFEST_NAMES.map((name) => resolve(out, name));
  const endangered = files.find(({ name }) => outputs.includes(resolve(name)));
  if (endangered)
    throw new Error(`${endangered.name} would be overwritten. Choose another folder for --out.`);

  await makeFolder(out);
  if (functions ?? gitDirs) await addGoldFunctions(dataset, await readGitDirs(gitDirs));
  for (const [name, text] of Object.entries(manifestFiles(dataset))) await replaceFile(join(out, name), text);
  const { tasks, excluded } = dataset;
  for (const { instance_id, reason } of excluded) console.error(`Excluded ${instance_id}. ${reason}`);
  console.log(
    `${formatCount(tasks.length, 'task')} and ${formatCount(excluded.length, 'exclusion')} in ${out}`,
  );
}

/** A file of that name comes first. A folder does not, since a benchmark is often imported into one of its name. */
export async function benchmarkNamed(source: string): Promise<Benchmark | undefined> {
  return (await stat(source).catch(() => undefined))?.isFile() ? undefined : findBenchmark(source);
}

async function filesOf(source: string): Promise<DatasetFile[]> {
  const benchmark = await benchmarkNamed(source);
  if (benchmark) return download(benchmark);
  if (!isFolder(source)) return [await readAs(source, (bytes) => ({ name: source, bytes }))];

  const names = await atPath(source, async () => datasetPathsAmong(await readdir(source)));
  const paths = names.map((name) => join(source, name));
  return Promise.all(paths.map((name) => readAs(name, (bytes) => ({ name, bytes, inFolder: true }))));
}

function download(benchmark: Benchmark): Promise<DatasetFile[]> {
  console.error(`Downloading ${benchmark.name} (${pageOf(benchmark)}). ${benchmark.credit}`);
  let shownTenths = 0;
  return downloadBenchmark(benchmark, {
    hubUrl: (process.env.HF_ENDPOINT || HUB_URL).replace(/\/$/, ''),
    onProgress({ bytes, totalBytes, waiting }) {
      const tenths = Math.floor((10 * bytes) / totalBytes);
      if (waiting) console.error(waiting);
      else if (tenths !== shownTenths) console.error(`${formatBytes(bytes)} of ${formatBytes(totalBytes)}`);
      shownTenths = tenths;
    },
  });
}

/** A task whose repository cannot be had keeps its gold files. */
async function addGoldFunctions(
  { tasks, labels, patches }: ImportedDataset,
  gitDirs: Map<string, string>,
): Promise<void> {
  const outliner = new Outliner(loadWasm);
  for (const [at, task] of tasks.entries()) {
    const label = labels[at];
    const patch = patches.get(task.instance_id);
    if (!label || label.gold_functions || patch === undefined) continue;
    const progress = `${at + 1}/${tasks.length} ${task.instance_id}`;
    try {
      const snapshot = await snapshotForTask(task, gitDirs);
      label.gold_functions = await goldFunctions(patch, snapshot, outliner);
      console.error(`${progress} has ${formatCount(label.gold_functions.length, 'gold function')}`);
    } catch (error) {
      console.error(`${progress} is left without gold functions: ${messageOf(error)}`);
    }
  }
}
