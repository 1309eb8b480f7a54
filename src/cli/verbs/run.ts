import { InvalidArgumentError, Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../../datasets/dataset.ts';
import { MAX_REPEATS } from '../../experiments/experiment.ts';
import { Failures, retriesLast } from '../../experiments/failures.ts';
import { bySnapshot, planGrid, type GridRun } from '../../experiments/grid.ts';
import { methodOfSetup } from '../../experiments/method.ts';
import type { TraceLine } from '../../experiments/result-lines.ts';
import { cellOf } from '../../experiments/results.ts';
import { runGrid } from '../../experiments/run-grid.ts';
import { selectTasks, type Selection } from '../../experiments/select-tasks.ts';
import { DEFAULT_SEED } from '../../explorers/settings.ts';
import { fittedCaveat } from '../../search/scout/weights.ts';
import { formatCount } from '../../text/format.ts';
import { summarize } from '../../trace/summary.ts';
import type { Trace } from '../../trace/trace.ts';
import { openDataset, type DatasetOptions } from '../dataset.ts';
import { ExplorerOutput } from '../explorer-output.ts';
import { withFolderLocks } from '../folder-lock.ts';
import { countLanes, runInLanes } from '../lanes/lanes.ts';
import { wholeNumber } from '../option-values.ts';
import {
  addSeveralExplorersOptions,
  chooseExplorers,
  programOption,
  type SeveralExplorersOptions,
} from '../options.ts';
import { RunProgress } from '../run-progress.ts';
import { NodeWorkspace, thisDevice } from '../workspace.ts';

export interface RunOptions
  extends SeveralExplorersOptions, DatasetOptions, Pick<Selection, 'limit' | 'shard'> {
  out: string;
  sample?: number;
  sampleSeed: number;
  repeats: number;
  jobs?: number;
}

const MAX_JOBS = 64;

type PlannedRun = GridRun<ExplorerOutput>;

export function addRun(program: Command): void {
  const verb = program
    .command('run')
    .description(
      "run explorers on a dataset's tasks; the same command again resumes, and retries failed runs",
    )
    .requiredOption('--dataset <path>', 'a folder with tasks.jsonl, a pack, or "starter"')
    .option(
      '--out <dir>',
      'where to write predictions.jsonl and traces.jsonl; several explorers get a folder each',
      'dowser-results',
    )
    .option('--git-dirs <file>', 'a JSON file that maps owner/name to a local git directory')
    .option('--sample <n>', 'a seeded sample of n tasks', wholeNumber(1))
    .option('--sample-seed <n>', 'the seed of that sample', wholeNumber(0), DEFAULT_SEED)
    .option('--limit <n>', 'only the first n tasks', wholeNumber(1))
    .option('--shard <i/n>', 'only every nth task, starting from the ith', parseShard)
    .option('--repeats <n>', 'runs of each task, each with its own seed', wholeNumber(1, MAX_REPEATS), 1)
    .option(
      '--jobs <n>',
      'snapshots at once, if no explorer has a model (default: by cores)',
      wholeNumber(1, MAX_JOBS),
    )
    .addOption(programOption())
    // Both ask for what is done anyway.
    .addOption(new Option('--retry-failed').hideHelp())
    .addOption(new Option('--stop-if-model-dies').hideHelp());
  addSeveralExplorersOptions(verb).action(run);
}

function parseShard(text: string): Selection['shard'] {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
}

export async function run(options: RunOptions): Promise<void> {
  const dataset = await openDataset(options);
  const sample = options.sample ? { size: options.sample, seed: options.sampleSeed } : undefined;
  const tasks = selectTasks(dataset.tasks, { ...options, sample });
  const outputs = await outputsFor(options);
  if (
    (options.jobs ?? 1) > 1 &&
    outputs.some(({ model, encoder, definition }) => model ?? encoder ?? definition)
  )
    throw new Error(
      '--jobs is for explorers without a model or a program. To spread the others, use --shard.',
    );
  // A lone explorer's lines keep the dataset's order.
  const runs = planGrid(outputs, outputs.length > 1 ? bySnapshot(tasks) : tasks, options.repeats);

  const folders = new Set([options.out, ...outputs.map(({ folder }) => folder.path)]);
  await withFolderLocks([...folders], async () => {
    const retries = await resume(outputs, dataset, runs);
    if (dataset.caveat) console.error(dataset.caveat);
    const repos = tasks.map(({ repo }) => repo);
    const scouts = outputs.flatMap((output) => methodOfSetup(output).scout ?? []);
    for (const caveat of new Set(scouts.flatMap(({ weights }) => fittedCaveat(repos, weights) ?? [])))
      console.error(caveat);

    const progress = new RunProgress(outputs, runs);
    const left = retriesLast(progress.unfinished, (run) => retries.has(run));
    const lanes = countLanes(left, options.jobs);
    const failures = new Failures(retries.size > 0);
    async function onFinished(finished: PlannedRun, trace: Trace, wallMs: number): Promise<void> {
      await finished.setup.add(trace, finished.repeat);
      progress.announce(finished, summarize(trace.events), wallMs / lanes);
      failures.note(finished.setup, trace);
    }
    if (lanes > 1) {
      await runInLanes(left, lanes, options, onFinished);
    } else {
      await runGrid(left, {
        datasetId: dataset.id,
        open: async (task) => new NodeWorkspace(await dataset.snapshotFor(task)),
        modelFor: ({ client }) => client,
        cheapModelFor: ({ cheapClient }) => cheapClient,
        encoderFor: ({ encoderClient }) => encoderClient,
        deviceFor: thisDevice,
        onFinished,
      });
    }
    // Also when lanes did the part before a resume.
    if (countLanes(runs, options.jobs) > 1 || retries.size > 0) await putInOrder(outputs, runs);
    progress.report();
    failures.throwIfAny();
  });
}

async function outputsFor(options: RunOptions): Promise<ExplorerOutput[]> {
  const { out } = options;
  const choices = await chooseExplorers(options);
  if (choices.size > 1 && existsSync(join(out, 'traces.jsonl')))
    throw new Error(`${out} holds the runs of a lone explorer. Choose another --out.`);
  const folderOf = (name: string) =>
    choices.size > 1 ? join(out, name.replace(/^\.|[^\p{L}\p{N}_.@-]/gu, '_')) : out;
  const names = [...choices.keys()];
  // Some file systems take no notice of case.
  if (new Set(names.map((name) => folderOf(name).toLowerCase())).size < names.length)
    throw new Error(
      `Two of ${names.join(', ')} would share a folder in ${out}. Rename one, or run them apart.`,
    );
  return [...choices].map(([name, choice]) => new ExplorerOutput(name, choice, folderOf(name)));
}

/** Gives the runs that failed before, whose lines it drops. No folder is changed until all hold the right runs. */
async function resume(
  outputs: ExplorerOutput[],
  dataset: Dataset,
  runs: PlannedRun[],
): Promise<Set<PlannedRun>> {
  const retries = new Set<PlannedRun>();
  const kept = new Map<ExplorerOutput, TraceLine[]>();
  for (const output of outputs) {
    const own = runs.filter(({ setup }) => setup === output);
    const planned = new Map(own.map((run) => [cellOfRun(run), run]));
    const lines: TraceLine[] = [];
    for (const line of await output.readEarlier(dataset)) {
      const retry = summarize(line.events).status === 'failed' && planned.get(cellOfLine(line));
      if (retry) retries.add(retry);
      else lines.push(line);
    }
    kept.set(output, lines);
  }
  for (const [output, lines] of kept) await output.resumeFrom(lines);
  const count = [...kept.values()].flat().length;
  if (count > 0) console.error(`Resuming after ${formatCount(count, 'finished run')}.`);
  if (retries.size > 0) console.error(`Retrying ${formatCount(retries.size, 'failed run')}.`);
  return retries;
}

/** Lanes finish in any order, and retries come last. The lines of runs that were not planned this time stay first. */
async function putInOrder(outputs: ExplorerOutput[], runs: PlannedRun[]): Promise<void> {
  const places = new Map(runs.map((run, at) => [cellOfRun(run), at]));
  const placeOf = (line: TraceLine) => places.get(cellOfLine(line)) ?? -1;
  for (const { folder } of outputs) {
    await folder.resetTo((await folder.read()).sort((a, b) => placeOf(a) - placeOf(b)));
  }
}

function cellOfRun({ task, repeat }: PlannedRun): string {
  return cellOf({ taskId: task.instance_id, repeat });
}

function cellOfLine({ spec, repeat = 0 }: TraceLine): string {
  return cellOf({ taskId: spec.task.id, repeat });
}
