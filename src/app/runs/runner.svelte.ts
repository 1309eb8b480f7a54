import { runTask } from '../../experiments/run-task.ts';
import type { Player } from '../../explorers/person/player.ts';
import { storageProblem } from '../../store/database.ts';
import { saveTrace, whileRunning } from '../../store/runs.ts';
import type { RunEvent } from '../../trace/events.ts';
import type { RunSpec } from '../../trace/spec.ts';
import { newTrace, type Trace } from '../../trace/trace.ts';
import type { RunModels } from '../models/model-state.svelte.ts';
import type { Repository } from '../repository/repository.svelte.ts';

/** A script may take thousands of steps a second, so those that come this soon after a save wait for the next. */
const QUICK_STEPS_MS = 250;

export interface RunRequest extends RunModels {
  spec: RunSpec;
  issue: string;
  repository: Repository;
  player?: Player;
  /** An interrupted run of the player's, to go on with. */
  resumed?: Trace;
  onEnd?: () => void;
}

/** This tab's run. It goes on while the user looks at another screen. */
export class Runner {
  /** The run going on, or else the last one. */
  trace = $state.raw<Trace>();
  /** Set while a run goes on. */
  active = $state.raw<{ repository: Repository; player?: Player; startedAt: number; cancel: () => void }>();
  /** The reply being written. */
  draft = $state('');
  /** Set while the graph is being built. */
  progress = $state.raw<{ done: number; total: number }>();
  /** Why the trace is not being saved. The run goes on without it. */
  saveProblem = $state<string>();

  /** Returns the run's id at once. */
  start({ issue, repository, model, encoder, player, resumed, onEnd, ...request }: RunRequest): string {
    const { variant } = repository;
    const spec = { ...request.spec, ...((variant ?? request.spec.variant) && { variant }) };
    const device = { runtime: navigator.userAgent, cores: navigator.hardwareConcurrency, gpu: model?.gpu };
    let trace = resumed ?? newTrace(spec, device);
    const cancelled = new AbortController();
    this.trace = trace;
    this.draft = '';
    const startedAt = performance.now() - (player?.earlierMs ?? 0);
    this.active = { repository, player, startedAt, cancel: () => cancelled.abort() };

    // Saved before it is shown, so that whatever the user has seen survives a reload.
    let unsaved: RunEvent[] = [];
    let savedAt = -Infinity;
    const record = async (...events: RunEvent[]) => {
      unsaved.push(...events);
      const isQuick = !model && !player && ['tool', 'lookup', 'note'].includes(events[0]?.type ?? '');
      if (isQuick && performance.now() - savedAt < QUICK_STEPS_MS) return;
      trace = { ...trace, events: [...trace.events, ...unsaved] };
      unsaved = [];
      this.saveProblem = await saveTrace(trace).then(() => undefined, storageProblem);
      savedAt = performance.now();
      this.trace = trace;
      this.draft = '';
      this.progress = undefined;
    };

    void whileRunning(trace.id, async () => {
      await (model ? record({ type: 'prepared', what: 'model', ms: model.loadMs }) : record());
      await runTask({
        spec,
        issue,
        workspace: repository,
        models: { main: model?.current, encoder, player },
        signal: cancelled.signal,
        emit: record,
        onProgress: (progress) => {
          if (!cancelled.signal.aborted) this.progress = progress;
        },
        onText: (piece) => (this.draft += piece),
      });
    }).finally(() => {
      this.active = undefined;
      onEnd?.();
    });
    return trace.id;
  }

  /** For a run that has been deleted. */
  forget(id: string): void {
    if (this.trace?.id === id) this.trace = undefined;
  }
}
