import type { Label } from '../datasets/manifests.ts';
import { formatCount, formatList, formatNumber } from '../text/format.ts';
import type { Contender, Note } from './comparison.ts';
import { setFailedAside } from './failed-runs.ts';

/** Says where, on these tasks, some runs had git history to go on and others had not. */
export function notesOnHistory(
  labels: readonly Label[],
  contenders: readonly Pick<Contender, 'name' | 'predictions'>[],
): Note[] {
  const ids = new Set(labels.map(({ instance_id }) => instance_id));
  const uses = contenders.map(({ name, predictions }) => {
    const runs = setFailedAside(predictions).finished.filter(({ instance_id }) => ids.has(instance_id));
    return { name, runs: runs.length, used: runs.filter((run) => run.history_commits).length };
  });
  const [users, others] = [uses.filter(({ used }) => used > 0), uses.filter(({ used }) => used === 0)];
  const listed = (some: typeof uses) => formatList(some.map(({ name }) => name));

  const notes: Note[] = users
    .filter(({ runs, used }) => used < runs)
    .map(({ name, runs, used }) => ({
      text: `${name} used git history in only ${formatNumber(used)} of its ${formatCount(runs, 'run')}, so its figures mix the two.`,
      isWarning: true,
    }));
  if (users.length === 0 || others.length === 0) return notes;
  const text = `${listed(users)} used git history, and ${listed(others)} recorded none. To compare on the files alone, switch off scout's history evidence.`;
  return [{ text }, ...notes];
}
