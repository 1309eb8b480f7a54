import type { Label } from '../datasets/manifests.ts';
import type { Prediction } from '../datasets/predictions.ts';
import { extensionOf } from '../snapshot/paths.ts';
import { setFailedAside } from './failed-runs.ts';
import { answerAt, goldAt, type Level } from './levels.ts';
import { METRICS } from './metrics.ts';

const MARKDOWN = new Set(['md', 'mdx', 'markdown']);

/** Statuses that void an answer. Any other system's word for success is taken as success. */
const ERRORS =
  /^(invalid|timeout|timed[ _-]out|budget|cancell?ed|interrupted|fail(ed|ure)?|error|crash(ed)?)$/i;

export interface View {
  /** By default, files. */
  level?: Level;
  /** The candidate budget: only this many places of a ranking count. */
  top?: number;
  keepMarkdown?: boolean;
}

export interface Score {
  /** Fractions, by metric key. */
  metrics: Record<string, number>;
  /** F1 and exact match mean little without it. */
  answerSize: number;
}

export interface TaskScore {
  label: Label;
  repeats: Prediction[];
  /** One for each repeat, or a single error if there is none. */
  scores: Score[];
  /** Their mean. */
  score: Score;
}

export interface DatasetScore extends Score {
  /** The labelled tasks that were scored. */
  n: number;
  /** Labelled tasks without a prediction, which count as errors. */
  missing: number;
  /** Runs that failed for a reason outside the explorer, which are in no figure. */
  failed: number;
  /** Predictions for tasks without a label, which are ignored. */
  unlabelled: number;
  /** Means over the tasks that reported each. */
  agentMs?: number;
  inputTokens?: number;
  outputTokens?: number;
  /** The part of `outputTokens` that was reasoning. Absent if no run reported any. */
  reasoningTokens?: number;
}

/** The locations that a view counts, each once, before the candidate budget cuts them. */
export function counted(locations: readonly string[], { level = 'file', keepMarkdown }: View): string[] {
  const dropsMarkdown = level === 'file' && !keepMarkdown;
  return [...new Set(locations)].filter((path) => !dropsMarkdown || !isMarkdown(path));
}

export function isMarkdown(path: string): boolean {
  return MARKDOWN.has(extensionOf(path));
}

/** `undefined` if the view leaves no gold to find. */
export function scoreRanking(
  answer: readonly string[],
  goldLocations: readonly string[],
  view: View = {},
): Score | undefined {
  const gold = new Set(counted(goldLocations.map(composed), view));
  if (gold.size === 0) return undefined;
  const ranking = counted(answer.map(composed), view).slice(0, view.top);
  const metrics = Object.fromEntries(METRICS.map((metric) => [metric.key, metric.measure(ranking, gold)]));
  // An answer that the view has emptied is a miss, but it was an answer.
  if (answer.length > 0) metrics.error_rate = 0;
  return { metrics, answerSize: ranking.length };
}

/** A Mac may write `ü` as `u` and two dots. It is the same name. */
function composed(location: string): string {
  return location.normalize();
}

/**
 * The labelled tasks that the view leaves some gold in. A task with no prediction is an error. A failed run
 * is left out, and so is a task that has no other.
 */
export function scoreTasks(
  labels: readonly Label[],
  predictions: readonly Prediction[],
  view: View = {},
  viewOfRun: (run: Prediction) => View = () => view,
): TaskScore[] {
  const runs = new Map<string, Prediction[]>(labels.map(({ instance_id }) => [instance_id, []]));
  const { finished, failed, unscored } = setFailedAside(predictions);
  for (const prediction of finished) runs.get(prediction.instance_id)?.push(prediction);
  const scorable = labels.filter(({ instance_id }) => !unscored.has(instance_id));
  if (scorable.length === 0 && failed.length > 0)
    throw new Error('Every run failed, so there is nothing to score. Retry them first.');

  const { level = 'file' } = view;
  const tasks = scorable.flatMap((label) => {
    const repeats = runs.get(label.instance_id) ?? [];
    const gold = goldAt(level, label);
    const scores = (
      repeats.length > 0
        ? repeats.map((run) => scoreRanking(answerOf(run, level), gold, viewOfRun(run)))
        : [scoreRanking([], gold, view)]
    ).filter((score) => score !== undefined);
    return scores.length > 0 ? { label, repeats, scores, score: meanScore(scores) } : [];
  });
  if (tasks.length === 0) throw new Error(`No task has a gold ${level} to score against.`);
  return tasks;
}

/** Averages over labelled tasks; a task with several predictions is averaged within itself first. */
export function scoreDataset(
  labels: readonly Label[],
  predictions: readonly Prediction[],
  view: View = {},
): DatasetScore {
  const tasks = scoreTasks(labels, predictions, view);
  const labelled = new Set(labels.map(({ instance_id }) => instance_id));
  const cost = (of: (run: Prediction) => number | undefined) =>
    mean(tasks.map(({ repeats }) => mean(repeats.map(of))));
  // Over the same runs as the output, of which it is a part.
  const reasoning = cost((run) =>
    run.output_tokens === undefined ? undefined : (run.reasoning_tokens ?? 0),
  );
  return {
    n: tasks.length,
    ...meanScore(tasks.map(({ score }) => score)),
    missing: tasks.filter(({ repeats }) => repeats.length === 0).length,
    failed: setFailedAside(predictions).failed.filter(({ instance_id }) => labelled.has(instance_id)).length,
    unlabelled: predictions.filter(({ instance_id }) => !labelled.has(instance_id)).length,
    agentMs: cost((run) => run.agent_ms),
    inputTokens: cost((run) => run.input_tokens),
    outputTokens: cost((run) => run.output_tokens),
    reasoningTokens: reasoning || undefined,
  };
}

/** Empty if the run ended without an answer. */
export function answerOf(prediction: Prediction, level: Level): string[] {
  return ERRORS.test(prediction.status ?? 'answered') ? [] : answerAt(level, prediction);
}

export function meanScore(scores: Score[]): Score {
  if (scores.length === 1 && scores[0]) return scores[0];
  const means = METRICS.map(
    ({ key }) => [key, mean(scores.map(({ metrics }) => metrics[key])) ?? 0] as const,
  );
  return {
    metrics: Object.fromEntries(means),
    answerSize: mean(scores.map(({ answerSize }) => answerSize)) ?? 0,
  };
}

/** Of the values that are present. */
export function mean(values: readonly (number | undefined)[]): number | undefined {
  const present = values.filter((value) => value !== undefined);
  return present.length > 0 ? present.reduce((sum, value) => sum + value, 0) / present.length : undefined;
}
