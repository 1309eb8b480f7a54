import { runTask } from '../../experiments/run-task.ts';
import { isPlayed } from '../../explorers/person/player.ts';
import { codeIn } from '../../explorers/scripts/script.ts';
import type { Workspace } from '../../explorers/workspace.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import { eventsOf, type RunEvent } from '../../trace/events.ts';
import type { AgentSpec, RunSpec } from '../../trace/spec.ts';
import { historyUsedIn } from '../../trace/summary.ts';
import { claimedEvents } from './claimed-events.ts';
import { changedPart, unknownPart } from './other-version.ts';
import { Script, type Difference } from './script.ts';
import type { SharedRun } from './shared-run.ts';
import { recordedModel, recordedPlayer } from './stand-ins.ts';

/** `events` are the replay's own if `isReplayed`, and otherwise only what the sender says. */
export type Replay = { events: RunEvent[]; isReplayed: boolean } &
  /** The reader's git history is left out of the replay of a run that had none. */
  (
    | { verdict: 'matches'; leftOutHistory?: true }
    | { verdict: 'differs'; difference: Difference }
    /** `part` is what the other version had. */
    | { verdict: 'other-version'; part: string }
    | { verdict: 'unchecked'; reason: string }
  );

const NO_VECTORS =
  'The run used an encoder, and a link does not hold its vectors. Run this yourself to check it.';

const NOT_ASKED = "The run is of the sender's own script, which runs only if you ask.";

/** The task of a run, as the reader has it. */
export interface Stage {
  issue: string;
  workspace: Workspace;
  /** The reader has asked for the link's script to be run. */
  runsCode?: boolean;
  onProgress?: (share: number) => void;
}

/**
 * Gives the sender's replies to the same explorer, which calls its tools again. With a reason in place of a
 * stage, it tells what can be told from the link alone.
 */
export async function replay(run: SharedRun, stage: Stage | { lacking: string }): Promise<Replay> {
  const claimed = () => ({ events: claimedEvents(run), isReplayed: false });
  const unknown = unknownPart(run.spec) ?? formerRule(run);
  if (run.spec.encoder) stage = { lacking: NO_VECTORS };
  else if (codeIn(run.spec.config) !== undefined && 'issue' in stage && !stage.runsCode)
    stage = { lacking: NOT_ASKED };
  const script = unknown === undefined && 'issue' in stage ? await perform(run, stage) : undefined;
  const replayed = script && { events: script.events, isReplayed: true };

  if (script?.failure !== undefined)
    return { verdict: 'unchecked', reason: `The replay failed: ${script.failure}`, ...claimed() };

  const part = unknown ?? changedPart(run.spec);
  if (part !== undefined) {
    // After a difference this version's results would stand beside replies that were written to others.
    return { verdict: 'other-version', part, ...((!script?.difference && replayed) || claimed()) };
  }
  if (!replayed)
    return { verdict: 'unchecked', reason: 'lacking' in stage ? stage.lacking : '', ...claimed() };
  const { difference } = script;
  if (!difference) {
    const leftOutHistory = ('issue' in stage && (await leavesOutHistory(run, stage))) || undefined;
    return { verdict: 'matches', leftOutHistory, ...replayed };
  }
  const reason = otherHistory(run, replayed.events.slice(0, difference.event));
  return reason
    ? { verdict: 'unchecked', reason, ...claimed() }
    : { verdict: 'differs', difference, ...replayed };
}

async function leavesOutHistory({ spec, history }: SharedRun, { workspace }: Stage): Promise<boolean> {
  const wouldUse = spec.scout?.ignore.includes('history') === false && !spec.variant;
  return wouldUse && !history && (await workspace.lookups.history()).length > 0;
}

/** A difference is no fault of the link's if, before it, the replay was given another history than the sender. */
function otherHistory({ history: sent }: SharedRun, before: RunEvent[]): string | undefined {
  const hasAsked = eventsOf(before, 'lookup').some(({ what }) => what === 'scout' || what === 'history');
  const own = historyUsedIn(before);
  if (!sent || !hasAsked || own === sent) return undefined;
  return (
    `The sender's run used ${formatCount(sent, 'commit')} of git history, and this copy has ` +
    `${own ? formatNumber(own) : 'none'}. Replay it on a full clone, at the sender's commit.`
  );
}

/** A cascade or a vote once went on after a failure. That cannot be replayed now that a failure ends the run. */
function formerRule({ steps }: SharedRun): string | undefined {
  const wentOn = steps.some((step) => step.type !== 'end' && 'status' in step && step.status === 'failed');
  return wentOn ? 'a rule that let a run go on after its model had failed' : undefined;
}

async function perform(
  { spec, history, steps }: SharedRun,
  { issue, workspace, onProgress }: Stage,
): Promise<Script> {
  const script = new Script(steps);
  await runTask({
    spec: offTheClock(spec),
    issue,
    workspace,
    withoutHistory: !history,
    models: {
      main: spec.agent && recordedModel(script, spec.agent.model),
      player: isPlayed(spec) ? recordedPlayer(script) : undefined,
    },
    signal: script.signal,
    emit: (event) =>
      Promise.resolve().then(() => {
        script.follow(event);
        onProgress?.(script.progress);
      }),
  });
  return script;
}

/** The script says where the sender's time ran out. The reader's clock has no say. */
function offTheClock({ agent, cascade, ...spec }: RunSpec): RunSpec {
  const untimed = (timed?: AgentSpec) =>
    timed && { ...timed, budgets: { ...timed.budgets, seconds: undefined } };
  return {
    ...spec,
    agent: untimed(agent),
    cascade: cascade && { ...cascade, cheapAgent: untimed(cascade.cheapAgent) },
  };
}
