import type { Dataset } from '../datasets/dataset.ts';
import type { Label } from '../datasets/manifests.ts';
import { STARTER_ID, starterSnapshot } from '../datasets/starter.ts';
import { storedSnapshotIds } from '../store/commits.ts';
import { database } from '../store/database.ts';
import { watch } from '../store/watch.ts';
import type { RunSpec, TaskReference } from '../trace/spec.ts';
import { splitIssue, type Task } from '../trace/task.ts';
import { STARTER } from './datasets.ts';
import { OWN_TASK, type View } from './route.ts';
import { RunQuery } from './run/run-query.svelte.ts';

/** A dataset's task, as the screens show it. */
export interface SetTask {
  set: TaskSet;
  row: Task;
  reference: TaskReference;
  /** The part of an address that shows it. */
  view: View;
  /** Such as "axios 1.6.0", or a repository and the start of a commit. */
  release: string;
  title: string;
  issue: string;
  label?: Label;
}

/** A dataset whose tasks can be looked up, with the snapshots that this browser has for them. */
export class TaskSet {
  readonly tasks: readonly SetTask[];
  readonly #byId: ReadonlyMap<string, SetTask>;
  readonly #snapshots = new RunQuery(() => storedSnapshotIds(this.dataset.tasks));

  constructor(readonly dataset: Dataset) {
    const labels = indexed(dataset.labels, ({ instance_id }) => instance_id);
    this.tasks = dataset.tasks.map((row) => this.#describe(row, labels.get(row.instance_id)));
    this.#byId = indexed(this.tasks, ({ reference }) => reference.id);
  }

  get isStarter(): boolean {
    return this.dataset.id === STARTER_ID;
  }

  task(id: string | undefined): SetTask | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** The starter set's are on the site, so it does not wait for storage. */
  snapshotOf({ row }: SetTask): string | undefined {
    return this.isStarter ? row.snapshot : this.#snapshots.current?.result?.get(row.instance_id);
  }

  /** Not until storage has answered. */
  lacksSnapshot(task: SetTask): boolean {
    return this.snapshotOf(task) === undefined && this.#snapshots.current !== undefined;
  }

  #describe(row: Task, label: Label | undefined): SetTask {
    const { instance_id: id, repo, base_commit: commit, problem_statement: issue } = row;
    const published = starterSnapshot(row.snapshot);
    return {
      set: this,
      row,
      reference: this.isStarter ? { id, repo, dataset: STARTER_ID } : { id, repo, commit, issue },
      view: { task: id, taskDataset: this.isStarter ? undefined : this.dataset.id },
      release: published
        ? `${published.package} ${published.version}`
        : `${repo} ${commit?.slice(0, 7) ?? ''}`.trim(),
      title: splitIssue(issue).title.slice(0, 200),
      issue,
      label,
    };
  }
}

export const STARTER_SET = new TaskSet(STARTER);

let imported = $state.raw<TaskSet[]>();
let isFollowing = false;

/** Read when first asked for, and followed from then on. `undefined` until storage has answered. */
export function importedSets(): readonly TaskSet[] | undefined {
  if (!isFollowing) {
    isFollowing = true;
    watch(() => database.datasetContents.toArray(), {
      next: (datasets) =>
        (imported = datasets
          .sort((a, b) => a.name.localeCompare(b.name))
          .map((dataset) => new TaskSet(dataset))),
      // Storage that cannot be used holds none.
      error: () => (imported = []),
    });
  }
  return imported;
}

export function isOfImportedSet({ task }: RunSpec): boolean {
  return 'issue' in task && task.id !== OWN_TASK;
}

/**
 * A trace does not name an imported dataset, and several may hold its task, as Lite and Verified do. Then
 * the preferred one comes first, and next one with a label.
 */
export function taskOfRun(spec: RunSpec, preferredDataset?: string): SetTask | undefined {
  const { task, snapshot } = spec;
  if ('dataset' in task) return task.dataset === STARTER_ID ? STARTER_SET.task(task.id) : undefined;
  if (!isOfImportedSet(spec)) return undefined;
  const held = (importedSets() ?? [])
    .flatMap((set) => set.task(task.id) ?? [])
    .filter(({ row }) => row.repo === task.repo)
    .filter(({ row }) => (task.commit ? row.base_commit === task.commit : row.snapshot === snapshot));
  return (
    held.find(({ set }) => set.dataset.id === preferredDataset) ?? held.find(({ label }) => label) ?? held[0]
  );
}

function indexed<Item>(items: readonly Item[], keyOf: (item: Item) => string): ReadonlyMap<string, Item> {
  return new Map(items.map((item) => [keyOf(item), item]));
}
