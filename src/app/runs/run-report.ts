import type { Label } from '../../datasets/manifests.ts';
import { methodOfRun, nameOf } from '../../experiments/method.ts';
import { savedName } from '../../experiments/own-explorer.ts';
import { recordingOfRun } from '../../experiments/recordings/shipped.ts';
import { isPlayed } from '../../explorers/person/player.ts';
import { goldAt, moduleOf, type Level } from '../../scoring/levels.ts';
import { scoreRanking, type Score } from '../../scoring/score.ts';
import { isScored, type RankedEntity, type Status } from '../../trace/events.ts';
import { explorerOf, type RunSpec } from '../../trace/spec.ts';
import type { RunSummary } from '../../trace/summary.ts';
import type { Trace } from '../../trace/trace.ts';
import { hrefOf, OWN_TASK, type RouteView } from '../route.ts';
import { taskOfRun } from '../task-sets.svelte.ts';

export interface RunReport extends Omit<RunSummary, 'status'> {
  status: Status | 'running';
  /** Withheld until the run is over, and from a run that was stopped or that failed. */
  label?: Label;
}

export function reportOn(
  spec: RunSpec,
  summary: RunSummary,
  isRunning: boolean,
  datasetId?: string,
): RunReport {
  if (isRunning && summary.status === 'interrupted') return { ...summary, status: 'running' };
  return { ...summary, label: isScored(summary.status) ? taskOfRun(spec, datasetId)?.label : undefined };
}

/** A run's answer against its label, as files, modules or functions. */
export interface ScoredAnswer {
  level: Level;
  ranking: RankedEntity[];
  gold: string[];
  score?: Score;
  /** The place of the first gold location in the ranking as it is shown, counting from 1. */
  firstHit?: number;
}

export function resultAt(level: Level, report: RunReport): ScoredAnswer {
  const ranking = rankingAt(level, report);
  const ids = ranking.map(({ id }) => id);
  const gold = report.label ? [...new Set(goldAt(level, report.label))] : [];
  const firstHit = ids.findIndex((id) => gold.includes(id)) + 1 || undefined;
  return { level, ranking, gold, firstHit, score: scoreRanking(ids, gold, { level }) };
}

function rankingAt(level: Level, { ranking, entities = [] }: RunReport): RankedEntity[] {
  if (level === 'file') return ranking.map((file) => ({ ...file, id: file.path }));
  if (level === 'function') return entities;
  return [...new Set(entities.map(({ id }) => moduleOf(id)))].map((id) => ({ id }));
}

/** `datasetId` decides between datasets that share the run's task. */
export function viewOf(id: string, spec: RunSpec, datasetId?: string): RouteView {
  const { task } = spec;
  const snapshot = spec.variant?.of ?? spec.snapshot;
  const explorer = savedName(explorerOf(spec));
  const unlisted = 'issue' in task ? { task: OWN_TASK, snapshot } : { task: task.id };
  return { ...(taskOfRun(spec, datasetId)?.view ?? unlisted), explorer, run: id };
}

/** A label may come from anyone's file, so only a web address becomes a link. */
export function fixLinkOf({ label }: Pick<RunReport, 'label'>): string | undefined {
  return label?.fix?.match(/^https?:\/\/.+/)?.[0];
}

/** The address at which a run is best shown. */
export function hrefOfRun({ id, spec }: Pick<Trace, 'id' | 'spec'>): string {
  return hrefOf(isPlayed(spec) ? 'play' : 'explore', viewOf(id, spec));
}

/** What every screen calls a run, and what its row on Compare is called: "scout · without graph". */
export function runName({ id, spec }: { id?: string; spec: RunSpec }): string {
  const name = recordingOfRun(id ?? '')?.name ?? nameOf(methodOfRun(spec, 0));
  return spec.variant ? `${name} · ${spec.variant.name} side` : name;
}
