import { min } from 'd3-array';
import type { Label } from '../datasets/manifests.ts';
import { Bootstrap, meanOf } from './bootstrap.ts';
import { hasIntervals, type Comparison, type Contender, type Standing } from './comparison.ts';
import { COST_KEYS, COSTS } from './costs.ts';
import { cascadeOf, escalate, notesOnEscalation, type EscalationChoice } from './escalation.ts';
import { setFailedAside } from './failed-runs.ts';
import type { GatedView } from './gates.ts';
import { ALL_METRICS, RESOLVED } from './metrics.ts';
import { notesOn } from './notes.ts';
import { asPipelines } from './pipelines.ts';
import { adviceFor, type PolicyQuestion } from './policy.ts';
import { DEFAULT_PRICES, type PriceTable } from './prices.ts';
import { type Column, type Interval } from './resample.ts';
import { mean, type TaskScore } from './score.ts';
import { scoreContender, type Scored } from './scored.ts';
import { signTest } from './sign-test.ts';
import { tradeoffOf } from './tradeoff.ts';

export interface CompareOptions {
  view?: GatedView;
  prices?: PriceTable;
  /** The keys of the metrics and costs that get intervals. By default, all do. */
  intervalsFor?: readonly string[];
  /** Adds the cascade of two of the contenders, as one more. */
  escalation?: EscalationChoice;
  /** Adds what escalating buys at every threshold, and the policy that meets a goal. */
  policy?: PolicyQuestion;
  /** Judges each contender together with its repairer. No cascade can be drawn from those. */
  withRepairs?: boolean;
  onProgress?: (share: number) => void;
}

/** Aligns each contender with the reference, task by task, on the tasks that all of them have a score for. */
export function compare(
  allLabels: readonly Label[],
  given: readonly Contender[],
  referenceId: string,
  {
    view = {},
    prices = DEFAULT_PRICES,
    intervalsFor,
    escalation,
    policy,
    withRepairs,
    onProgress,
  }: CompareOptions = {},
): Comparison {
  const contenders = withRepairs ? asPipelines(given) : given;
  const covered = labelsInCommon(allLabels, contenders);
  const { labels: shared, failedLabels, failedCounts } = withoutFailures(covered, contenders);
  const scored = contenders.map((contender) => scoreContender(shared, contender, view, prices));
  const drawn = escalation && escalate(scored, escalation);
  if (drawn) scored.push(drawn.scored);
  const reference = scored.find(({ contender }) => contender.id === referenceId);
  if (!reference) throw new Error('The reference is not among the results.');

  const labels = reference.tasks.map(({ label }) => label);
  const repos = labels.flatMap(({ repo }) => repo || []);
  const repositories = repos.length === labels.length ? new Set(repos).size : undefined;
  const keys = [...ALL_METRICS.map(({ key }) => key), ...COST_KEYS.filter((key) => !COSTS[key].isFixed)];
  const resampled = keys.filter((key) => hasIntervals({ labels }) && (intervalsFor?.includes(key) ?? true));
  const bootstrap = new Bootstrap(
    scored.flatMap(({ columns }) => resampled.flatMap((key) => columns.get(key) ?? [])),
    (repositories ?? 0) > 1 ? repos : undefined,
    onProgress,
  );

  const standingOf = (own: Scored): Standing => ({
    ...stand(own, reference, bootstrap),
    failed: failedCounts.get(own.contender) ?? 0,
  });
  const referenceStanding = standingOf(reference);
  const standings = scored.map((own) => (own === reference ? referenceStanding : standingOf(own)));
  const comparison = {
    view,
    labels,
    failedLabels,
    repositories,
    reference: referenceStanding,
    standings,
    escalation: drawn?.escalation,
    tradeoff: policy && tradeoffOf(cascadeOf(scored, policy), policy.triggers, policy.metric.key),
    advice: policy && adviceFor(scored, policy),
  };
  const counts = { labelled: allLabels.length, covered: covered.length, shared: shared.length };
  const notes = notesOn(comparison, contenders, counts, prices);
  return { ...comparison, notes: drawn ? [...notes, ...notesOnEscalation(drawn.escalation)] : notes };
}

/** Sorted, so that the order of a file's lines cannot change an interval. */
function labelsInCommon(labels: readonly Label[], contenders: readonly Contender[]): Label[] {
  const samples = contenders.flatMap(({ taskIds }) => (taskIds ? new Set(taskIds) : []));
  const shared = labels.filter(({ instance_id }) => samples.every((sample) => sample.has(instance_id)));
  if (shared.length === 0) throw new Error('These results have no labelled task in common.');
  return shared.sort((a, b) => (a.instance_id < b.instance_id ? -1 : 1));
}

/** A task that one contender has only failed runs of is left out for all, so that they stay paired. */
function withoutFailures(covered: readonly Label[], contenders: readonly Contender[]) {
  const ids = new Set(covered.map(({ instance_id }) => instance_id));
  const failedCounts = new Map<Contender, number>();
  let labels = covered;
  for (const contender of contenders) {
    const { failed, unscored } = setFailedAside(contender.predictions);
    failedCounts.set(contender, failed.filter(({ instance_id }) => ids.has(instance_id)).length);
    labels = labels.filter(({ instance_id }) => !unscored.has(instance_id));
    if (labels.length === 0)
      throw new Error(
        `No task is left to compare, since runs of ${contender.name} failed. Retry them first.`,
      );
  }
  const kept = new Set(labels);
  return { labels, failedLabels: covered.filter((label) => !kept.has(label)), failedCounts };
}

function stand(
  { contender, tasks, columns }: Scored,
  reference: Scored,
  bootstrap: Bootstrap,
): Omit<Standing, 'failed'> {
  const run = tasks.filter(({ repeats }) => repeats.length > 0);
  const repeats = min(run, (task) => task.repeats.length) ?? 0;
  const ratio = (own: Column, other: Column | undefined, figure: (ratio: number) => number) =>
    other && meanOf(other) > 0 ? bootstrap.estimate(own, other, (a, b) => figure(a / b)) : undefined;

  const quality: Standing['quality'] = {};
  for (const { key, lowerIsBetter } of ALL_METRICS) {
    const [own, other] = [columns.get(key), reference.columns.get(key)];
    if (!own || !other) continue;
    quality[key] = {
      mean: bootstrap.estimate(own),
      delta: bootstrap.estimate(own, other, (a, b) => a - b),
      retention: ratio(own, other, (kept) => kept),
      signs: signTest(own.map((value, task) => (value - (other[task] ?? 0)) * (lowerIsBetter ? -1 : 1))),
      spread: repeats > 1 && key !== RESOLVED.key ? spreadOf(tasks, key, repeats) : undefined,
      byTask: own,
    };
  }

  const costs: Standing['costs'] = {};
  for (const key of COST_KEYS) {
    const own = columns.get(key);
    if (!own) continue;
    const reduction = ratio(own, reference.columns.get(key), (spent) => 1 - spent);
    costs[key] = { mean: bootstrap.estimate(own), reduction };
  }

  const answerSize = mean(tasks.map(({ score }) => score.answerSize)) ?? 0;
  const { id, name } = contender;
  return { id, name, answerSize, missing: tasks.length - run.length, repeats, quality, costs };
}

function spreadOf(tasks: readonly TaskScore[], key: string, repeats: number): Interval {
  // A task that was never run has one score, an error, which holds for every repeat.
  const means = Array.from(
    { length: repeats },
    (_, repeat) => mean(tasks.map(({ scores, score }) => (scores[repeat] ?? score).metrics[key])) ?? 0,
  );
  return [Math.min(...means), Math.max(...means)];
}

export function categoriesOf(labels: readonly Label[]): string[] {
  return [...new Set(labels.flatMap(({ category }) => category ?? []))].sort();
}

/** With no category, all of them. */
export function inCategory(labels: readonly Label[], category: string | undefined): readonly Label[] {
  return category === undefined ? labels : labels.filter((label) => label.category === category);
}
