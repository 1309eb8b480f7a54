import { foldersOf } from '../../snapshot/paths.ts';
import { givenName, nameOn, type Collection, type Submission } from './submission.ts';

const byName = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/**
 * Keeps each submission once. The same results under two given names both stay, and are marked: who copied
 * from whom is for the lecturer to find out. Both lists come back in order of name.
 */
export function withoutRepeats({ submissions, leftOut }: Collection): Collection {
  const kept = new Map<string, Submission[]>();
  const repeated: Collection['leftOut'] = [];

  for (const submission of submissions.toSorted(bestFirst)) {
    const key = answersOf(submission);
    const twins = (kept.get(key) ?? []).filter((other) => areSameRuns(other, submission));
    const original = twins.find((twin) => !haveOtherNames(twin, submission));
    if (!original) {
      kept.set(key, [...(kept.get(key) ?? []), { ...submission, remarks: [...submission.remarks] }]);
    } else if (!isWrittenBeside(original, submission)) {
      const { source, listedAs, signedAs, filedAs } = submission;
      repeated.push({ source, listedAs, signedAs, filedAs, reason: `It repeats ${original.source}.` });
      original.remarks.push(`Handed in again as ${source}.`);
    }
  }
  for (const alike of kept.values()) alike.forEach((submission) => markTwins(submission, alike));

  const inOrder = <Entry extends Submission | Collection['leftOut'][number]>(entries: Entry[]) =>
    entries.sort((a, b) => byName.compare(nameOn(a), nameOn(b)) || byName.compare(a.source, b.source));
  return { submissions: inOrder([...kept.values()].flat()), leftOut: inOrder([...leftOut, ...repeated]) };
}

/** Of several copies, the one to keep has a name, and says what made it. "ada" comes before "ada (1)". */
function bestFirst(a: Submission, b: Submission): number {
  const merit = (one: Submission) =>
    2 * Number(givenName(one) !== undefined) + Number(one.method !== undefined);
  return merit(b) - merit(a) || byName.compare(nameOn(a), nameOn(b)) || a.source.length - b.source.length;
}

function answersOf({ predictions }: Submission): string {
  const answers = predictions.map((run) => JSON.stringify([run.instance_id, run.predicted_files]));
  return answers.sort().join();
}

/** Two students who run one ranker get the same answers, but not at the same moment or in the same times. */
function areSameRuns(a: Submission, b: Submission): boolean {
  if (a.source === b.source && a.method !== b.method) return false;
  if (a.startedAt && b.startedAt) return a.startedAt === b.startedAt;
  const timesOf = ({ predictions }: Submission) =>
    predictions
      .map(({ agent_ms }) => agent_ms)
      .sort()
      .join();
  return timesOf(a) === timesOf(b);
}

function haveOtherNames(a: Submission, b: Submission): boolean {
  const [ours, theirs] = [givenName(a), givenName(b)];
  return ours !== undefined && theirs !== undefined && byName.compare(ours, theirs) !== 0;
}

/** `dowser run` writes predictions beside its traces, and the two are one submission. */
function isWrittenBeside(traces: Submission, predictions: Submission): boolean {
  const folder = foldersOf(traces.source).at(-1);
  return traces.source === `${folder}/traces.jsonl` && predictions.source === `${folder}/predictions.jsonl`;
}

function markTwins(submission: Submission, alike: readonly Submission[]): void {
  const [twin, ...others] = alike.filter(
    (other) => haveOtherNames(other, submission) && areSameRuns(other, submission),
  );
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  if (twin) submission.remarks.push(`The same results as ${nameOn(twin)}${more}.`);
}
