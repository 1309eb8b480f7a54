import { proxy, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { availableParallelism, totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Setup } from '../../experiments/experiment.ts';
import { snapshotKey, type GridRun } from '../../experiments/grid.ts';
import type { GridHost } from '../../experiments/run-grid.ts';
import type { Trace } from '../../trace/trace.ts';
import type { DatasetOptions } from '../dataset.ts';
import { deathOf } from '../graph-host.ts';
import type { LaneThreadApi } from './lane-thread.ts';

const MAX_DEFAULT_LANES = 4;
const BYTES_PER_LANE = 3e9;
/** With fewer, one lane is as quick: it parses on every core, and parses nothing twice. */
const SNAPSHOTS_PER_LANE = 10;
/** Nearly all that linking makes is dropped when it ends. With room for it, it is not copied before that. */
const YOUNG_GENERATION_MB = 384;

/** How many threads the runs are spread over. A model serves one run at a time, so that its timings hold. */
export function countLanes(runs: readonly GridRun[], jobs?: number): number {
  if (runs.some(({ setup }) => setup.model ?? setup.encoder ?? setup.definition)) return 1;
  const snapshots = visitsOf(runs).length;
  if (jobs !== undefined) return Math.min(jobs, snapshots);
  // Where memory is not limited, Node gives nothing, zero or the largest number that it has.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const limits = [availableParallelism(), memory / BYTES_PER_LANE, snapshots / SNAPSHOTS_PER_LANE];
  return Math.max(1, Math.floor(Math.min(MAX_DEFAULT_LANES, ...limits)));
}

/** Does runs that need no model on several threads. `onFinished` hears of one at a time, in any order. */
export async function runInLanes<S extends Setup>(
  runs: readonly GridRun<S>[],
  lanes: number,
  { dataset, gitDirs }: DatasetOptions,
  onFinished: GridHost<S>['onFinished'],
): Promise<void> {
  const workers: Worker[] = [];
  let saved = Promise.resolve();

  async function drive(visits: Iterable<GridRun<S>[]>): Promise<void> {
    const worker = new Worker(new URL(/* @vite-ignore */ './lane-thread.js', import.meta.url), {
      workerData: { dataset, gitDirs },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    workers.push(worker);
    const [lane, died] = [wrap<LaneThreadApi>(nodeEndpoint(worker)), deathOf(worker)];
    for (const visit of visits) {
      const save = (place: number, trace: Trace, wallMs: number) =>
        (saved = saved.then(() => visit[place] && onFinished(visit[place], trace, wallMs)));
      await Promise.race([lane(visit.map(withPlainSetup), proxy(save)), died]);
    }
  }

  try {
    await Promise.all(shareOut(visitsOf(runs), lanes).map(drive));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
    await saved;
  }
}

/** Each is some neighbouring runs on one snapshot. */
function visitsOf<Run extends GridRun>(runs: readonly Run[]): Run[][] {
  const visits: Run[][] = [];
  let key: string | undefined;
  for (const run of runs) {
    if (snapshotKey(run.task) === key) visits.at(-1)?.push(run);
    else visits.push([run]);
    key = snapshotKey(run.task);
  }
  return visits;
}

function withPlainSetup({ setup: { explorer, settings }, task, repeat }: GridRun): GridRun {
  return { setup: { explorer, settings }, task, repeat };
}

/** Starting somewhere new costs about as much as this many neighbouring commits. */
const LEAST_TAKEN_OVER = 3;

/**
 * Gives each lane a stretch of neighbours, since a commit is quick to index after the one before it. A lane
 * that runs out takes over the far half of the longest stretch that is left.
 */
export function shareOut<Item>(items: readonly Item[], lanes: number): Iterable<Item>[] {
  const boundary = (lane: number) => Math.ceil((lane * items.length) / lanes);
  const stretches = Array.from({ length: lanes }, (_, lane) =>
    items.slice(boundary(lane), boundary(lane + 1)),
  );

  function* walk(own: Item[]): Iterable<Item> {
    while (own.length > 0) {
      yield* own.splice(0, 1);
      if (own.length > 0) continue;
      const longest = stretches.reduce((a, b) => (b.length > a.length ? b : a));
      const half = Math.floor(longest.length / 2);
      if (half >= LEAST_TAKEN_OVER) for (const item of longest.splice(-half)) own.push(item);
    }
  }
  return stretches.map(walk);
}
