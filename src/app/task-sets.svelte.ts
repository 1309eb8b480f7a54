import { haveSameTasks, idsAgree, idWithoutLabels, type Dataset } from '../datasets/dataset.ts';
import type { Label } from '../datasets/manifests.ts';
import { starterSnapshot } from '../datasets/starter.ts';
import { isRunOf, referenceTo } from '../datasets/task-reference.ts';
import { pathOf } from '../snapshot/github/addresses.ts';
import { storedSnapshotIds } from '../store/commits.ts';
import { loadDatasets } from '../store/datasets.ts';
import { watch } from '../store/watch.ts';
import type { RunSpec, TaskReference } from '../trace/spec.ts';
import { splitIssue, type Task } from '../trace/task.ts';
import { STARTER } from './datasets.ts';
import { Query } from './query.svelte.ts';
import { OWN_TASK, type RouteView } from './route.ts';

/** A dataset's task, as the screens show it. */
export interface SetTask {
  set: TaskSet;
  row: Task;
  reference: TaskReference;
  /** The part of an address that shows it. */
  view: RouteView;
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
  readonly #snapshots = new Query(() => storedSnapshotIds(this.dataset.tasks));

  constructor(readonly dataset: Dataset) {
    const labels = indexed(dataset.labels, ({ instance_id }) => instance_id);
    this.tasks = dataset.tasks.map((row) => this.#describe(row, labels.get(row.instance_id)));
    this.#byId = indexed(this.tasks, ({ reference }) => reference.id);
  }

  task(id: string | undefined): SetTask | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** A shipped dataset's are on the site, so it does not wait for storage. */
  snapshotOf({ row }: SetTask): string | undefined {
    return this.dataset.isShipped ? row.snapshot : this.#snapshots.result?.get(row.instance_id);
  }

  /** Not until storage has answered. */
  lacksSnapshot(task: SetTask): boolean {
    return this.snapshotOf(task) === undefined && this.#snapshots.current !== undefined;
  }

  #describe(row: Task, label: Label | undefined): SetTask {
    const {
      instance_id: id,
      repo,
      base_commit: commit,
      problem_statement: issue,
      github_number: number,
    } = row;
    const published = starterSnapshot(row.snapshot);
    return {
      set: this,
      row,
      reference: referenceTo(row, this.dataset.id),
      view: {
        task: id,
        taskDataset: this.dataset.isShipped ? undefined : this.dataset.id,
        ...(number !== undefined && { github: pathOf({ repo, number }), commit }),
      },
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

/** Oldest first. Read when first asked for, and followed from then on. `undefined` until storage has answered. */
export function importedSets(): readonly TaskSet[] | undefined {
  if (!isFollowing) {
    isFollowing = true;
    watch(loadDatasets, {
      next: (datasets) => (imported = datasets.map((dataset) => new TaskSet(dataset))),
      // Storage that cannot be used holds none.
      error: () => (imported = []),
    });
  }
  return imported;
}

/** The shipped one first. The others join it once storage has answered. */
export function taskSets(): TaskSet[] {
  return [STARTER_SET, ...(importedSets() ?? [])];
}

/** The dataset that an address, a link or a trace means. */
export function setWithId(id: string): TaskSet | undefined {
  return id === STARTER.id ? STARTER_SET : importedSets()?.find(({ dataset }) => idsAgree(dataset.id, id));
}

export function isOfImportedSet({ task }: RunSpec): boolean {
  return 'issue' in task && task.id !== OWN_TASK;
}

/**
 * The task in the dataset that the run names. The preferred dataset may stand in if it has the same task with
 * the same label, as Lite and Verified may. Only a run that names no labels is scored by others.
 */
export function taskOfRun(spec: RunSpec, preferredDataset?: string): SetTask | undefined {
  const { id, dataset } = spec.task;
  const named = dataset === undefined ? undefined : setWithId(dataset)?.task(id);
  if (!isOfImportedSet(spec)) return named;
  if (!named) return dataset && dataset !== idWithoutLabels(dataset) ? undefined : copiesOf(spec)[0];
  const preferred = copiesOf(spec).find(({ set }) => set.dataset.id === preferredDataset);
  const answerOf = ({ label }: SetTask) => JSON.stringify({ ...label, patch: undefined });
  return preferred && answerOf(preferred) === answerOf(named) ? preferred : named;
}

/** The task of a run that came in a link. Its sender may have had a sample of the reader's dataset. */
export function taskOfSharedRun(spec: RunSpec): SetTask | undefined {
  const isOtherSelection = ({ set }: SetTask) => !haveSameTasks(set.dataset.id, spec.task.dataset ?? '');
  return taskOfRun(spec) ?? copiesOf(spec).find(isOtherSelection);
}

/** The run's task in each imported dataset that has it. Those with a label come first. */
function copiesOf(spec: RunSpec): SetTask[] {
  return (importedSets() ?? [])
    .flatMap((set) => set.task(spec.task.id) ?? [])
    .filter(({ row }) => isRunOf(spec, row))
    .sort((a, b) => Number(!a.label) - Number(!b.label));
}

function indexed<Item>(items: readonly Item[], keyOf: (item: Item) => string): ReadonlyMap<string, Item> {
  return new Map(items.map((item) => [keyOf(item), item]));
}
