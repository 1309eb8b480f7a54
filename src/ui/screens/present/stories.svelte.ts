import { Repository } from '../../../app/repository/repository.svelte.ts';
import { attemptsOn, type Attempt } from '../../../app/showcase/attempts.ts';
import { STARTER_SET, type SetTask } from '../../../app/task-sets.svelte.ts';

/** A starter task that a talk tells of, with its map and the recorded answers. */
export interface Story {
  task: SetTask;
  changed: string[];
  repository: Repository;
  attempts: Promise<Attempt[]>;
}

/** To be called by a component, whose end is the worker's. */
export function openStory(taskId: string): Story {
  const task = STARTER_SET.task(taskId);
  if (!task) throw new Error(`The starter set has no task ${taskId}.`);
  const repository = new Repository(task.row.snapshot ?? '');
  $effect(() => () => repository.close());
  const attempts = attemptsOn(taskId);
  // The slide says why, if it is ever shown.
  attempts.catch(() => undefined);
  return { task, changed: task.label?.gold_files ?? [], repository, attempts };
}
