import type { Setup } from '../../experiments/experiment.ts';
import { planGrid, type GridRun } from '../../experiments/grid.ts';
import { runGrid, type GridHost, type OpenSnapshot } from '../../experiments/run-grid.ts';
import type { Trace } from '../../trace/trace.ts';
import { SIDES, type Side } from '../pair-design.ts';
import { describeSetup, groupsOf } from './plan.ts';
import type { PairedRecord, PairedTask } from './record.ts';
import { addPair, trialOf } from './trials.ts';
import type { PreparedPair, Workshop } from './workshop.ts';

export interface PairedHost extends Pick<GridHost<Setup>, 'modelFor' | 'cheapModelFor' | 'deviceFor'> {
  workshop: Pick<Workshop, 'prepare'>;
  open: (side: PreparedPair['sides'][Side]) => OpenSnapshot;
  /** Called as each trial starts. */
  onTrial?: (run: GridRun) => void;
  /** Called with each trial's trace, once the record has the trial. */
  save: (trace: Trace) => Promise<void>;
}

/**
 * Adds the trials that the record lacks, task by task, so that stopping early leaves whole tasks. The explorer
 * is blind to the side: two trials of one repeat differ in nothing but their snapshot, whose id is a hash.
 */
export async function runPaired(
  record: PairedRecord,
  setup: Setup,
  host: PairedHost,
  signal?: AbortSignal,
): Promise<void> {
  if (describeSetup(setup).setup.fingerprint !== record.setup?.fingerprint)
    throw new Error(`This version of Dowser runs ${record.name} differently. Start a new experiment.`);

  const done = new Set(record.trials.map(({ taskId, side, repeat }) => [side, repeat, taskId].join()));
  const runsLeft = ({ task }: PairedTask, side: Side) =>
    planGrid([setup], [task], record.repeats).filter(
      ({ repeat }) => !done.has([side, repeat, task.instance_id].join()),
    );

  async function runSide(paired: PairedTask, side: Side, pair: PreparedPair): Promise<void> {
    await runGrid(
      runsLeft(paired, side),
      {
        ...host,
        datasetId: record.datasetId,
        // Otherwise the side that came second would take all of the failures.
        stopsForDeadModel: true,
        open: () => Promise.resolve(host.open(pair.sides[side])),
        onProgress(run, { events }) {
          if (events.length === 0) host.onTrial?.(run);
          return Promise.resolve();
        },
        onFinished({ repeat }, trace) {
          record.trials.push(trialOf(trace, paired, { side, repeat }, record));
          return host.save(trace);
        },
      },
      signal,
    );
  }

  for (const group of groupsOf(record.tasks)) {
    if (group.every((task) => SIDES.every((side) => runsLeft(task, side).length === 0))) continue;
    const pair = await addPair(record, group, host.workshop);
    for (const task of group) for (const side of SIDES) await runSide(task, side, pair);
  }
}
