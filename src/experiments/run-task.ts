import { createContext, type RunHost } from '../explorers/create-context.ts';
import { endingFor, OutsideError } from '../explorers/endings.ts';
import type { Explorer, Need } from '../explorers/explorer.ts';
import { explorerOfSpec } from '../explorers/index.ts';
import type { Model } from '../models/model.ts';
import { untilAborted } from '../shell/until-aborted.ts';
import { messageOf } from '../text/errors.ts';
import type { EventOf, RunEvent } from '../trace/events.ts';
import { issueProblem, withoutColourCodes } from '../trace/task.ts';

/** What is prepared for each need, by its name in a trace. */
const STEPS = {
  index: ['index'],
  graph: ['graph'],
  scout: ['graph', 'terrain'],
  sandbox: ['sandbox'],
  interpreter: ['interpreter'],
} as const satisfies Record<Need, EventOf<'prepared'>['what'][]>;

type End = Omit<EventOf<'end'>, 'type'>;

/**
 * Runs one explorer on one task. Whatever goes wrong, the last event is an `end` with the reason;
 * this rejects only if that event cannot be saved. The explorer is the built-in one that the spec names, unless one is given.
 */
export async function runTask(host: RunHost, given?: Explorer): Promise<void> {
  let end: End;
  try {
    const problem = issueProblem(host.issue);
    if (problem) throw new Error(problem);
    const explorer = given ?? explorerOfSpec(host.spec);
    await prepare(explorer, host);
    end = await exploreOnTheClock(explorer, {
      ...guarded(host),
      // An explorer must not know which side of a pair it is on.
      spec: { ...host.spec, variant: undefined },
      // Only one side's files are those that the history is of.
      withoutHistory: host.withoutHistory || host.spec.variant !== undefined,
      issue: withoutColourCodes(host.issue),
    });
  } catch (error) {
    // The explorer has not begun, so none of this is its doing.
    end = {
      ...endingFor(blameOutside(error, host.signal)),
      agentMs: host.models?.player?.earlierMs ?? 0,
    };
  }
  await host.emit({ type: 'end', ...end });
}

/** Marks what the model, the sandbox and storage throw, so that it is never taken for the explorer's own error. */
function guarded(host: RunHost): RunHost {
  const { workspace, models = {}, emit } = host;
  const { lookups, sandbox, scripts } = workspace;
  const { encoder } = models;
  const guard = <Result>(call: Promise<Result>, signal?: AbortSignal) =>
    call.catch((error: unknown) => Promise.reject(blameOutside(error, signal)));
  const guardedModel = (model: Model): Model => ({
    spec: model.spec,
    generate: (request, options) => guard(model.generate(request, options), options?.signal),
  });
  return {
    ...host,
    models: {
      ...models,
      main: models.main && guardedModel(models.main),
      cheap: models.cheap && guardedModel(models.cheap),
      encoder: encoder && {
        spec: encoder.spec,
        embed: (texts, options) => guard(encoder.embed(texts, options), options?.signal),
      },
    },
    workspace: {
      lookups,
      scripts,
      sandbox: {
        open: (signal) => guard(sandbox.open(signal), signal),
        exec: (command, signal) => guard(sandbox.exec(command, signal), signal),
      },
    },
    emit: (event) => guard(emit(event), host.signal),
  };
}

/** The run's own cancel or deadline, and a context that the explorer filled, are left as they are. */
function blameOutside(error: unknown, signal?: AbortSignal): Error {
  const { status } = endingFor(error);
  const isStop = signal?.aborted && (status === 'cancelled' || status === 'timeout');
  return isStop || status === 'budget'
    ? (error as Error)
    : new OutsideError(messageOf(error), { cause: error });
}

async function prepare(
  { needs }: Explorer,
  { workspace, models = {}, signal, emit, onProgress }: RunHost,
): Promise<void> {
  const steps = {
    index: async () => workspace.lookups.buildIndex(),
    graph: () => workspace.lookups.buildGraph(onProgress),
    terrain: () => workspace.lookups.prepareScout(),
    sandbox: () => workspace.sandbox.open(signal),
    interpreter: () => workspace.scripts.open(),
  };
  for (const what of new Set(needs.flatMap((need) => STEPS[need]))) {
    const started = performance.now();
    await untilAborted(steps[what](), signal);
    await emit({ type: 'prepared', what, ms: performance.now() - started });
  }
  // An engine may still be reading the prompt of a run that was cancelled, which is not this run's time.
  for (const needed of [models.main, models.cheap])
    if (needed?.idle) await untilAborted(needed.idle(), signal);
}

async function exploreOnTheClock(explorer: Explorer, host: RunHost): Promise<End> {
  const seconds = host.spec.agent?.budgets.seconds;
  const deadline = seconds === undefined ? undefined : AbortSignal.timeout(seconds * 1000);
  const signal = deadline ? AbortSignal.any([host.signal, deadline]) : host.signal;

  const clock = new AgentClock(host.emit, host.models?.player?.earlierMs);
  const { emit } = clock;

  let ending: Omit<End, 'agentMs'>;
  try {
    signal.throwIfAborted();
    const outcome = await explorer.explore(createContext({ ...host, signal, emit }, () => clock.ms));
    if (outcome.status === 'answered') await emit({ type: 'answer', ...outcome.answer });
    ending = outcome.status === 'answered' ? { status: 'answered' } : outcome;
  } catch (error) {
    ending = endingFor(error);
    if (seconds !== undefined && deadline?.aborted && ending.status !== 'failed') {
      return {
        status: 'timeout',
        message: `There was no answer within ${seconds} s.`,
        agentMs: seconds * 1000,
      };
    }
  }
  return { ...ending, agentMs: clock.ms };
}

/** Measures agent time. Saving the trace is our cost, not the explorer's, so the clock stops for it. */
class AgentClock {
  #started: number;

  constructor(
    private readonly save: (event: RunEvent) => Promise<void>,
    earlierMs = 0,
  ) {
    this.#started = performance.now() - earlierMs;
  }

  get ms(): number {
    return performance.now() - this.#started;
  }

  readonly emit = async (event: RunEvent): Promise<void> => {
    const paused = performance.now();
    await this.save(event);
    this.#started += performance.now() - paused;
  };
}
