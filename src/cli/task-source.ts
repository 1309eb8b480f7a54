import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseTasks, type Label } from '../datasets/manifests.ts';
import { STARTER_ID } from '../datasets/starter.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Task } from '../trace/task.ts';
import { readAs, STARTER_FOLDER } from './files.ts';
import { openPackFile } from './pack-file.ts';
import { readGitDirs, snapshotForTask } from './task-snapshots.ts';

export interface DatasetOptions {
  /** A folder, a pack, or `starter`. */
  dataset: string;
  gitDirs?: string;
}

export interface TaskSource {
  /** Present for the built-in dataset. */
  id?: string;
  tasks: Task[];
  /** Present for a pack, which holds its own. */
  labels?: Label[];
  snapshotFor: (task: Task) => Promise<Snapshot>;
}

export async function openTasks({ dataset, gitDirs }: DatasetOptions): Promise<TaskSource> {
  const isStarter = dataset === 'starter';
  if (!isStarter && (await stat(dataset).catch(() => undefined))?.isFile()) {
    const pack = await openPackFile(dataset);
    return { tasks: pack.dataset.tasks, labels: pack.dataset.labels, snapshotFor: pack.snapshotFor };
  }
  const tasks = await readAs(join(isStarter ? STARTER_FOLDER : dataset, 'tasks.jsonl'), parseTasks);
  const folders = await readGitDirs(gitDirs);
  return {
    id: isStarter ? STARTER_ID : undefined,
    tasks,
    snapshotFor: (task) => snapshotForTask(task, folders),
  };
}
