import type { Label } from '../../datasets/manifests.ts';
import { csvOf } from '../../scoring/exports/csv.ts';
import { setFailedAside } from '../../scoring/failed-runs.ts';
import { METRICS } from '../../scoring/metrics.ts';
import { counted, scoreDataset, type DatasetScore } from '../../scoring/score.ts';
import { formatCount } from '../../text/format.ts';
import { groups } from '../../text/groups.ts';
import { isSameName } from './names.ts';
import { nameOn, type LeftOut, type Submission } from './submission.ts';

export const CLAIM =
  "A submission is the sender's claim. It is scored again here, but its name, answers, time and tokens could have been written by hand.";

/** Which tasks count: those that most students handed in, those that each is of, or all. */
export const SCOPES = ['usual', 'own', 'all'] as const;
export type TaskScope = (typeof SCOPES)[number];

export interface ClassRow {
  submission: Submission;
  name: string;
  /** Absent if none of its tasks has a label, or every run failed. */
  score?: DatasetScore;
}

/**
 * The tasks that more than half of the students handed in, which will be the ones that were set. A student
 * counts once, however many explorers they ran. Of two such sets, the larger is taken.
 */
export function usualTasks(submissions: readonly Submission[]): string[] | undefined {
  const countStudents = (some: readonly Submission[]) =>
    new Set(some.map((one) => nameOn(one) || one.handIn)).size;
  const half = countStudents(submissions) / 2;
  return groups(submissions, ({ taskIds }) => JSON.stringify(taskIds.toSorted()))
    .map((group) => ({ students: countStudents(group), taskIds: group[0].taskIds }))
    .filter(({ students }) => students > half)
    .sort((a, b) => b.students - a.students || b.taskIds.length - a.taskIds.length)[0]?.taskIds;
}

/** A task that counts and has no answer is an error, so nobody gains by handing in only their hits. */
export function scoreClass(
  submissions: readonly Submission[],
  labels: readonly Label[],
  scope: TaskScope,
): ClassRow[] {
  const scorable = labels.filter(({ gold_files }) => counted(gold_files, {}).length > 0);
  const usual = scope === 'usual' ? usualTasks(submissions) : undefined;
  return submissions.map((submission) => {
    const taskIds = new Set(usual ?? submission.taskIds);
    const { unscored } = setFailedAside(submission.predictions);
    const own = scorable.filter(
      ({ instance_id: id }) => (scope === 'all' || taskIds.has(id)) && !unscored.has(id),
    );
    const score = own.length > 0 ? scoreDataset(own, submission.predictions) : undefined;
    return { submission, name: nameOn(submission), score };
  });
}

/** How far the rows can be set against each other. */
export function describeTasks(rows: readonly ClassRow[], scope: TaskScope): string {
  const count = Math.max(0, ...rows.map(({ score }) => score?.n ?? 0));
  const taskSets = new Set(rows.map(({ submission }) => submission.taskIds.toSorted().join()));
  const isUneven = scope === 'own' || (scope === 'usual' && !usualTasks(rows.map((row) => row.submission)));
  if (isUneven && taskSets.size > 1) return 'The rows are of different tasks, so they cannot be ranked.';
  const hasFailures = rows.some(({ submission }) => setFailedAside(submission.predictions).unscored.size > 0);
  if (hasFailures)
    return 'A task whose run failed is left out of its row, so rank only rows with the same number of tasks.';
  if (count === 0) return 'None of these tasks has a label.';
  const worth = Number((100 / count).toPrecision(2));
  return `Every row is scored on ${formatCount(count, 'task')}, and one with no answer is an error. One task is worth ${formatCount(worth, 'point')}, so close scores may be chance.`;
}

export function remarksOn(submission: Submission): string[] {
  const { listedAs, signedAs, mayBe = [], predictions } = submission;
  const { length: failed } = setFailedAside(predictions).failed;
  const remarks = [...submission.remarks];
  if (failed > 0) remarks.push(`Missing until retried: ${formatCount(failed, 'run')} that failed.`);
  if (listedAs && signedAs && !isSameName(listedAs, signedAs)) return [`Signed "${signedAs}".`, ...remarks];
  const options = mayBe.map((name) => `"${name}"`).join(' or ');
  return options ? [`Whose is this? The list may mean ${options}.`, ...remarks] : remarks;
}

/** A row for each submission, with scores as fractions. */
export function classCsv(rows: readonly ClassRow[], dataset: string): string {
  return csvOf(
    rows.map(({ submission, name, score }) => ({
      name,
      explorer: submission.method,
      tasks: score?.n ?? 0,
      tasks_missing: score?.missing,
      ...Object.fromEntries(METRICS.map(({ key }) => [key, score?.metrics[key]])),
      mean_answer_size: score?.answerSize,
      agent_ms: score?.agentMs,
      input_tokens: score?.inputTokens,
      output_tokens: score?.outputTokens,
      reasoning_tokens: score?.reasoningTokens,
      remarks: remarksOn(submission).join(' '),
      source: submission.source,
      signed_as: submission.signedAs,
      fingerprint: submission.fingerprint,
      dataset,
      basis: "sender's claim",
      prompt: submission.prompt,
      code: submission.code,
    })),
  );
}

export function leftOutCsv(leftOut: readonly LeftOut[]): string {
  return csvOf(leftOut.map((entry) => ({ name: nameOn(entry), source: entry.source, reason: entry.reason })));
}
