import { resultsOf, type ListedSet } from '../../../app/compare/listed-sets.ts';
import type { Label } from '../../../datasets/manifests.ts';
import { publishedWithId } from '../../../experiments/published/sources.ts';
import { hasFailed, type Result } from '../../../experiments/results.ts';
import { viewFor, type GatedView } from '../../../scoring/gates.ts';
import { goldAt } from '../../../scoring/levels.ts';
import { answerOf, counted } from '../../../scoring/score.ts';
import { database } from '../../../store/database.ts';
import { loadTrace } from '../../../store/runs.ts';
import type { Trace } from '../../../trace/trace.ts';

/** What one explorer did on one task. */
export interface TaskSide {
  name: string;
  /** Absent if it has no row for the task. */
  result?: Result;
  trace?: Trace;
  ranking: string[];
  /** How many places of the ranking count. */
  top: number;
  gold: string[];
}

export async function loadSide(
  set: ListedSet,
  label: Label,
  repeat: number,
  view: GatedView,
): Promise<TaskSide> {
  const repeats = await repeatsOf(set, label.instance_id);
  const result = repeats[repeat] ?? repeats.at(-1);
  const { level = 'file', top = Infinity } = viewFor(set, view, result?.prediction);
  return {
    name: set.name,
    result,
    trace: result?.runId === undefined ? undefined : await loadTrace(result.runId),
    ranking: result ? counted(answerOf(result.prediction, level), view) : [],
    top,
    gold: counted(goldAt(level, label), view),
  };
}

async function repeatsOf(set: ListedSet, taskId: string): Promise<Result[]> {
  if (set.recording ?? publishedWithId(set.datasetId))
    return (await resultsOf(set)).filter((result) => result.taskId === taskId);
  const all = await database.results.where({ resultSetId: set.id, taskId }).sortBy('repeat');
  return all.filter((result) => !hasFailed(result));
}
