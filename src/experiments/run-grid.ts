import { endingFor } from '../explorers/endings.ts';
import type { Workspace } from '../explorers/workspace.ts';
import type { Encoder } from '../models/encoder.ts';
import type { Model, ModelRequest } from '../models/model.ts';
import { untilAborted } from '../shell/until-aborted.ts';
import { messageOf } from '../text/errors.ts';
import type { RunEvent } from '../trace/events.ts';
import { randomId } from '../trace/random-id.ts';
import type { Variant } from '../trace/spec.ts';
import { summarize } from '../trace/summary.ts';
import type { Task } from '../trace/task.ts';
import { newTrace, type Device, type Trace } from '../trace/trace.ts';
import type { Setup } from './experiment.ts';
import { snapshotKey, specOf, type GridRun } from './grid.ts';
import { runTask } from './run-task.ts';

export interface OpenSnapshot extends Workspace {
  id: string;
  variant?: Variant;
  close(): void;
}

/** What a tab and a terminal do differently. */
export interface GridHost<S extends Setup> {
  datasetId?: string;
  /** A rejection fails that task's run and no other. Any other method's rejection stops the grid. */
  open(task: Task, variant?: string): Promise<OpenSnapshot>;
  modelFor(setup: S): Promise<Model | undefined> | Model | undefined;
  /** For a cascade whose two explorers have different models. */
  cheapModelFor?(setup: S): Model | undefined;
  encoderFor?(setup: S): Promise<Encoder> | Encoder | undefined;
  deviceFor(setup: S): Device;
  /** Called as a run starts, and after each event but its `end`. */
  onProgress?(run: GridRun<S>, trace: Trace): Promise<void>;
  /** Called once for each run that ends, a failed one too, and never for one that was cut short. */
  onFinished(run: GridRun<S>, trace: Trace, wallMs: number): Promise<void>;
}

/** Does the runs in order. An abort drops the run that is going on, and rejects. A dead model fails its run, and rejects. */
export async function runGrid<S extends Setup>(
  runs: readonly GridRun<S>[],
  host: GridHost<S>,
  signal = new AbortController().signal,
): Promise<void> {
  const snapshots = new LastSnapshot(host);

  async function traceOf(
    run: GridRun<S>,
    model: Model | undefined,
    encoder: Encoder | undefined,
    watch: ModelWatch,
  ): Promise<Trace> {
    const traceOn = ({ id, variant }: Pick<OpenSnapshot, 'id' | 'variant'>) => {
      const spec = specOf({ ...run, setup: { ...run.setup, model: model?.spec } }, id, host.datasetId);
      return newTrace({ ...spec, ...(variant && { variant }) }, host.deviceFor(run.setup));
    };
    let workspace: OpenSnapshot;
    try {
      workspace = await untilAborted(snapshots.for(run), signal);
    } catch (error) {
      return failed(traceOn({ id: run.task.snapshot ?? '' }), messageOf(error));
    }

    const trace = traceOn(workspace);
    let saved = host.onProgress?.(run, trace);
    await saved;
    async function emit(event: RunEvent): Promise<void> {
      trace.events.push(event);
      if (event.type !== 'end') await (saved = host.onProgress?.(run, trace));
    }
    const issue = run.task.problem_statement;
    const cheapModel = host.cheapModelFor?.(run.setup);
    const models = {
      main: model && watch.watch(model),
      cheap: cheapModel && watch.watch(cheapModel),
      encoder: encoder && watch.watchEncoder(encoder),
    };
    await runTask({ spec: trace.spec, issue, workspace, models, signal, emit }, run.setup.definition);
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
      const encoder = await host.encoderFor?.(run.setup);
      const started = performance.now();
      const watch = new ModelWatch();
      const trace = await traceOf(run, model, encoder, watch);
      signal.throwIfAborted();
      const wallMs = performance.now() - started;
      const death = await watch.death(signal);
      await host.onFinished(run, death ? failed(trace, death) : trace, wallMs);
      if (death) throw new Error(death);
    }
  } finally {
    snapshots.close();
  }
}

/** With that as its ending, in place of any other. */
function failed(trace: Trace, message: string): Trace {
  const { agentMs } = summarize(trace.events).cost;
  const steps = trace.events.filter(({ type }) => type !== 'end');
  return { ...trace, events: [...steps, { type: 'end', status: 'failed', message, agentMs }] };
}

/** Keeps a snapshot open while neighbouring runs share it. One that could not be opened is tried again. */
class LastSnapshot {
  #last: { key: string; opening: Promise<OpenSnapshot> } | undefined;

  constructor(private readonly host: Pick<GridHost<Setup>, 'open'>) {}

  for({ task, setup: { variant } }: GridRun): Promise<OpenSnapshot> {
    const key = [snapshotKey(task), variant].join(' ');
    if (this.#last?.key !== key) {
      this.close();
      this.#last = { key, opening: this.host.open(task, variant) };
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

const GREETING: ModelRequest = {
  messages: [{ role: 'user', content: 'Hi' }],
  maxTokens: 16,
  temperature: 0,
  seed: 0,
};

/** Watches one run. Tells a model that is dead, and would fail every run, from one that failed on one task. */
class ModelWatch {
  #suspect: { name: string; greet: (signal: AbortSignal) => Promise<unknown>; fault?: string } | undefined;

  watch(model: Model): Model {
    return {
      spec: model.spec,
      idle: model.idle?.bind(model),
      generate: (request, options) =>
        model
          .generate(request, options)
          .catch(this.#suspecting(model, (signal) => model.generate(GREETING, { signal }))),
    };
  }

  watchEncoder(encoder: Encoder): Encoder {
    // A text that it has seen would be answered from the cache.
    const greet = (signal: AbortSignal) => encoder.embed([randomId()], { signal });
    return {
      spec: encoder.spec,
      embed: (texts, options) => encoder.embed(texts, options).catch(this.#suspecting(encoder, greet)),
    };
  }

  #suspecting({ spec: { name } }: Model | Encoder, greet: (signal: AbortSignal) => Promise<unknown>) {
    return (error: unknown): never => {
      const { status } = endingFor(error);
      // A server that hangs looks like an explorer that ran out of time.
      if (status === 'timeout') this.#suspect = { name, greet };
      else if (status !== 'budget') this.#suspect = { name, greet, fault: messageOf(error) };
      throw error;
    };
  }

  /** After the run: if a model left a request unanswered and now ignores a greeting too, says so. */
  async death(signal: AbortSignal): Promise<string | undefined> {
    if (!this.#suspect) return undefined;
    const { name, greet, fault } = this.#suspect;
    try {
      await greet(signal);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      return `${name} has stopped answering. ${fault ?? messageOf(error)}`;
    }
  }
}
