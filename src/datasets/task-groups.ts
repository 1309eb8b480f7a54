import { groups, type Group } from '../text/groups.ts';
import type { Task } from '../trace/task.ts';
import { starterSnapshot } from './starter.ts';

/** In the order in which the repositories first appear. */
export function tasksByRepository(tasks: readonly Task[]): Group<Task>[] {
  return groups(tasks, ({ repo }) => repo);
}

export type Part = 'practice' | 'exam';

/**
 * Tasks to tune on and tasks to test on, with no repository in both. The largest repositories are dealt first, each
 * to the side that has fewer tasks, so the split is even, and the same for everyone who has the dataset.
 */
export function splitByRepository<Of extends Pick<Task, 'repo'>>(tasks: readonly Of[]): Record<Part, Of[]> {
  const nameOf = ({ repo }: Of) => repo.toLowerCase().split('/').reverse().join(' ');
  const largestFirst = groups(tasks, ({ repo }) => repo).sort(
    (a, b) => b.length - a.length || (nameOf(a[0]) < nameOf(b[0]) ? -1 : 1),
  );
  const practised = new Set<string>();
  let lead = 0;
  for (const group of largestFirst) {
    if (lead <= 0) practised.add(group[0].repo);
    lead += lead <= 0 ? group.length : -group.length;
  }
  return {
    practice: tasks.filter(({ repo }) => practised.has(repo)),
    exam: tasks.filter(({ repo }) => !practised.has(repo)),
  };
}

/** Tasks that share a snapshot, with each repository's together. */
export function tasksBySnapshot(tasks: readonly Task[]): Group<Task>[] {
  return tasksByRepository(tasks).flatMap((group) =>
    groups(group, ({ base_commit, snapshot }) => [base_commit, snapshot].join()),
  );
}

/** Such as "pallets/flask at 7ee9ceb". */
export function snapshotName({
  repo,
  base_commit,
  snapshot,
}: Pick<Task, 'repo' | 'base_commit' | 'snapshot'>): string {
  const starter = starterSnapshot(snapshot);
  if (starter) return `${starter.package} ${starter.version}`;
  return base_commit === undefined ? repo : `${repo} at ${base_commit.slice(0, 7)}`;
}
