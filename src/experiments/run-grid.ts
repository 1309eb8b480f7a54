import type { Workspace } from '../explorers/workspace.ts';
import type { Model } from '../models/model.ts';
import { untilAborted } from '../shell/until-aborted.ts';
import { messageOf } from '../text/errors.ts';
import type { RunEvent } from '../trace/events.ts';
import { summarize } from '../trace/summary.ts';
import type { Task } from '../trace/task.ts';
import { newTrace, type Device, type Trace } from '../trace/trace.ts';
import type { Setup } from './experiment.ts';
import { snapshotKey, specOf, type GridRun } from './grid.ts';
import { ModelWatch } from './model-watch.ts';
import { runTask } from './run-task.ts';

export interface OpenSnapshot extends Workspace {
  id: string;
  close(): void;
}

/** What a tab and a terminal do differently. */
export interface GridHost<S extends Setup> {
  datasetId?: string;
  /** Whether a dead model stops the grid. Otherwise each of its runs fails. */
  stopsForDeadModel: boolean;
  /** A rejection fails that task's run and no other. Any other method's rejection stops the grid. */
  open(task: Task): Promise<OpenSnapshot>;
  modelFor(setup: S): Promise<Model | undefined> | Model | undefined;
  /** For a cascade whose two explorers have different models. */
  cheapModelFor?(setup: S): Model | undefined;
  deviceFor(setup: S): Device;
  /** Called as a run starts, and after each event but its `end`. */
  onProgress?(run: GridRun<S>, trace: Trace): Promise<void>;
  /** Called once for each run that counts, and never for one that was cut short. */
  onFinished(run: GridRun<S>, trace: Trace, wallMs: number): Promise<void>;
}

/** Does the runs in order. An abort drops the run that is going on, and rejects. */
export async function runGrid<S extends Setup>(
  runs: readonly GridRun<S>[],
  host: GridHost<S>,
  signal = new AbortController().signal,
): Promise<void> {
  const snapshots = new LastSnapshot((task) => host.open(task));
  const watch = new ModelWatch();

  async function traceOf(run: GridRun<S>, model: Model | undefined): Promise<Trace> {
    const traceOn = (snapshot: string) => {
      const spec = specOf({ ...run, setup: { ...run.setup, model: model?.spec } }, snapshot, host.datasetId);
      return newTrace(spec, host.deviceFor(run.setup));
    };
    let workspace: OpenSnapshot;
    try {
      workspace = await untilAborted(snapshots.for(run.task), signal);
    } catch (error) {
      const end = { type: 'end', status: 'failed', message: messageOf(error), agentMs: 0 } as const;
      return { ...traceOn(run.task.snapshot ?? ''), events: [end] };
    }

    const trace = traceOn(workspace.id);
    let saved = host.onProgress?.(run, trace);
    await saved;
    async function emit(event: RunEvent): Promise<void> {
      trace.events.push(event);
      if (event.type !== 'end') await (saved = host.onProgress?.(run, trace));
    }
    const issue = run.task.problem_statement;
    const models = { model: model && watch.watch(model), cheapModel: host.cheapModelFor?.(run.setup) };
    await runTask({ spec: trace.spec, issue, workspace, ...models, signal, emit });
    // A trace that could not be saved is no failure of the explorer's.
    await saved;
    // Its worker or thread may be what failed.
    if (summarize(trace.events).status === 'failed') snapshots.close();
    return trace;
  }

  try {
    for (const run of runs) {
      signal.throwIfAborted();
      const model = await host.modelFor(run.setup);
      const started = performance.now();
      const trace = await traceOf(run, model);
      signal.throwIfAborted();
      if (host.stopsForDeadModel) await watch.check(signal);
      await host.onFinished(run, trace, performance.now() - started);
    }
  } finally {
    snapshots.close();
  }
}

/** Keeps a snapshot open while neighbouring runs share it. One that could not be opened is tried again. */
class LastSnapshot {
  #last: { key: string; opening: Promise<OpenSnapshot> } | undefined;

  constructor(private readonly open: (task: Task) => Promise<OpenSnapshot>) {}

  for(task: Task): Promise<OpenSnapshot> {
    const key = snapshotKey(task);
    if (this.#last?.key !== key) {
      this.close();
      this.#last = { key, opening: this.open(task) };
      this.#last.opening.catch(() => (this.#last = undefined));
    }
    return this.#last.opening;
  }

  close(): void {
    this.#last?.opening.then(
      (snapshot) => snapshot.close(),
      () => undefined,
    );
    this.#last = undefined;
  }
}
