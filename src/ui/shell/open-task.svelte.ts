import { untrack } from 'svelte';
import * as z from 'zod';
import type { SandboxChoice } from '../../app/container/sandbox-choice.svelte.ts';
import type { PickedRepository } from '../../app/picked-files.ts';
import { Query, withRunning } from '../../app/query.svelte.ts';
import { Remembered } from '../../app/remembered.svelte.ts';
import { takeHeadStart } from '../../app/repository/head-start.ts';
import type { OwnRepositories } from '../../app/repository/own-repositories.svelte.ts';
import { historyFor, Repository } from '../../app/repository/repository.svelte.ts';
import { isSameTask, OWN_TASK, type RouteView } from '../../app/route.ts';
import { reportOn, viewOf } from '../../app/runs/run-report.ts';
import type { Runner } from '../../app/runs/runner.svelte.ts';
import { TaskDownload } from '../../app/snapshots/task-download.svelte.ts';
import { importedSets, isOfImportedSet, setWithId, STARTER_SET } from '../../app/task-sets.svelte.ts';
import { YOU } from '../../explorers/person/player.ts';
import { OWN_FOLDER } from '../../store/database.ts';
import { loadTrace } from '../../store/runs.ts';
import type { TaskReference } from '../../trace/spec.ts';
import { summarize } from '../../trace/summary.ts';
import { issueProblem } from '../../trace/task.ts';
import type { Trace } from '../../trace/trace.ts';
import { ChosenExplorer } from './chosen-explorer.svelte.ts';
import type { Router } from './router.svelte.ts';

/**
 * The task on show, with its repository, its run and the chosen explorer. Explore, Build, Play and Graph share it.
 * The address decides what is open; everything here follows from it.
 */
export class OpenTask {
  readonly ownIssue = new Remembered('dowser.issue', z.string(), '');
  readonly choice: ChosenExplorer;

  repository = $state.raw<Repository>();
  /** Why the last press of Run did nothing. */
  refusal = $state<string>();

  /** A task that is still to be fetched from GitHub counts as the user's own until then. */
  readonly isOwn = $derived.by(() => {
    const { task, taskDataset, github } = this.view;
    if (github === undefined || (taskDataset !== undefined && !importedSets())) return task === OWN_TASK;
    return taskDataset === undefined || !setWithId(taskDataset)?.task(task);
  });
  /** `undefined` while the imported datasets are being read. */
  readonly #set = $derived.by(() => {
    const set = setWithId(this.view.taskDataset ?? STARTER_SET.dataset.id);
    return set ?? (importedSets() && STARTER_SET);
  });
  /** The dataset's task on show. */
  readonly task = $derived.by(() =>
    this.isOwn ? undefined : (this.#set?.task(this.view.task) ?? this.#set?.tasks[0]),
  );
  readonly taskName = $derived.by(() =>
    this.isOwn ? undefined : (this.task?.reference.id ?? this.view.task ?? '…'),
  );
  readonly #snapshotId = $derived.by(() => {
    // Opening a starter snapshot stores it, and opening a link must store nothing. Try opens its own.
    if (['link', 'try'].includes(this.router.screen)) return undefined;
    return this.isOwn ? this.view.snapshot : this.task?.set.snapshotOf(this.task);
  });
  readonly #lacking = $derived(this.task?.set.lacksSnapshot(this.task) ? this.task : undefined);
  /** Present while the task has no snapshot here, if GitHub may have it. */
  readonly download = $derived(this.#lacking && TaskDownload.of(this.#lacking));
  readonly ownRepository = $derived.by(() => this.own.stored.find(({ id }) => id === this.#snapshotId));

  readonly #storedRunId = $derived.by(() =>
    this.view.run === this.runner.trace?.id ? undefined : this.view.run,
  );
  readonly #storedRun = $derived.by(() => {
    const id = this.#storedRunId;
    return id === undefined ? undefined : new Query(() => loadTrace(id), withRunning);
  });

  readonly trace = $derived.by(() => {
    if (this.view.run === undefined) return undefined;
    return this.#storedRun ? this.#storedRun.result : this.runner.trace;
  });
  /** A run on one side of a pair is shown with that side's code. */
  readonly #wanted = $derived.by(() => {
    const { snapshot, variant } = (this.#snapshotId !== undefined && this.trace?.spec) || {};
    if (variant) return { id: snapshot, variant };
    const id = this.#snapshotId;
    return { id, historyOf: id && (this.task ? historyFor(this.task.reference) : OWN_FOLDER) };
  });
  /** Whether the run on show is going on in this tab. */
  readonly isLive = $derived.by(
    () => this.runner.active !== undefined && this.trace?.id === this.runner.trace?.id,
  );
  readonly report = $derived.by(() => {
    if (!this.trace) return undefined;
    const isElsewhere = this.#storedRun?.current?.running?.has(this.trace.id) ?? false;
    return reportOn(
      this.trace.spec,
      summarize(this.trace.events),
      this.isLive || isElsewhere,
      this.view.taskDataset,
    );
  });

  /** What is wrong with the address, if anything. */
  readonly addressProblem = $derived.by(() => {
    const { task, taskDataset, explorer } = this.view;
    const stored = this.#storedRun?.current;
    if (stored && !stored.result) return stored.problem ?? 'That run is not stored in this browser.';
    if (this.task && taskDataset !== undefined && !setWithId(taskDataset))
      return 'That dataset is not stored in this browser, so here is a starter task. Import it in the Library.';
    if (this.task && task !== undefined && task !== this.task.reference.id)
      return `There is no task "${task}", so here is the first.`;
    if (this.trace?.spec.foreign ?? this.trace?.spec.savedAs) return undefined;
    if (explorer !== undefined && explorer !== YOU && explorer !== this.choice.name)
      return `There is no explorer "${explorer}".`;
    return undefined;
  });

  /** Must be made while a component starts, since it owns effects. */
  constructor(
    private readonly router: Router,
    private readonly runner: Runner,
    private readonly own: OwnRepositories,
    private readonly sandbox: SandboxChoice,
  ) {
    this.choice = new ChosenExplorer(router, () => this.trace?.spec);

    $effect(() => {
      const { id, variant, historyOf } = this.#wanted;
      const open = untrack(() => this.repository);
      if (id !== open?.id || variant?.name !== open?.variant?.name || historyOf !== open?.historyOf)
        untrack(() => this.reopen());
    });

    // Leaving a task stops its download. What has arrived is kept.
    $effect(() => {
      const { download, task } = this;
      return () => {
        if (this.task !== task) download?.job.cancel();
      };
    });

    // A repository's workers end once neither the screen nor the run needs them.
    let inUse: (Repository | undefined)[] = [];
    $effect(() => {
      const needed = [this.repository, runner.active?.repository];
      for (const repository of inUse) if (!needed.includes(repository)) repository?.close();
      inUse = needed;
    });

    // An edited address must not set one task's run beside another's issue.
    $effect(() => {
      if (!this.trace || !['explore', 'play', 'build'].includes(router.screen)) return;
      if (isOfImportedSet(this.trace.spec) && !importedSets()) return;
      const { task, taskDataset, snapshot, run } = this.viewOf(this.trace);
      const ofRun = { task, taskDataset, snapshot, run };
      if (!isSameTask(ofRun, this.view)) router.adjust(ofRun);
    });
  }

  get view(): RouteView {
    return this.router.view;
  }

  /** For Play. A run of the user's own code stays in the address, since it holds the issue. */
  get viewOfNewGame(): RouteView {
    const { task, taskDataset, snapshot, run } = this.view;
    return { task, taskDataset, snapshot, ...(this.isOwn && run !== undefined && { run, again: '1' }) };
  }

  /** Stays with the dataset on show, if that has the run's task. */
  viewOf({ id, spec }: Pick<Trace, 'id' | 'spec'>): RouteView {
    return viewOf(id, spec, this.view.taskDataset);
  }

  /** Why this issue cannot be explored in the repository on show, if it cannot. */
  obstacleTo(issue: string): string | undefined {
    if (this.repository) return issueProblem(issue);
    return this.isOwn ? 'Add a repository first.' : "Get this task's snapshot first.";
  }

  showTask(task: RouteView): void {
    this.refusal = undefined;
    this.sandbox.job.clear();
    const { screen: shown } = this.router;
    const screen = shown === 'play' || shown === 'build' ? shown : 'explore';
    // A run's saved explorer may not be here, and then its name goes no further than the run.
    const explorer = this.trace?.spec.savedAs === undefined ? this.view.explorer : this.choice.name;
    this.router.show(screen, { ...task, explorer, pane: this.view.pane === 'scout' ? 'scout' : undefined });
  }

  showOwnTask(): void {
    this.showTask({ task: OWN_TASK, snapshot: (this.ownRepository ?? this.own.stored[0])?.id });
  }

  async addRepository(picking: PickedRepository | Promise<PickedRepository>): Promise<void> {
    this.showTask({ task: OWN_TASK, snapshot: this.ownRepository?.id });
    const added = await this.own.addAndOpen(picking);
    if (!added || !this.isOwn) return added?.close();
    this.refusal = undefined;
    this.repository = added;
    // While the user writes the issue. If it fails, a run tries again and says why.
    if (this.choice.explorer.needs.some((need) => need === 'graph' || need === 'scout'))
      added.lookups.buildGraph().catch(() => undefined);
    this.router.adjust({ snapshot: added.id, run: undefined, file: undefined });
  }

  async removeRepository(id: string): Promise<void> {
    await this.own.remove(id);
    if (this.view.snapshot === id) this.router.adjust({ snapshot: this.own.stored[0]?.id, file: undefined });
  }

  reopen(): void {
    const { id, ...options } = this.#wanted;
    this.refusal = undefined;
    this.repository =
      id === undefined ? undefined : new Repository(id, { ...options, tools: takeHeadStart() });
  }

  /** What a run would be of. For the user's own code, that is the issue of `trace`, or else the one being written. */
  toRun(trace = this.trace): { reference: TaskReference; issue: string } {
    if (this.task) return this.task;
    const shown = trace?.spec.task;
    const issue = shown && 'issue' in shown ? shown.issue : this.ownIssue.value;
    return { reference: { id: OWN_TASK, repo: this.ownRepository?.name ?? shown?.repo ?? '', issue }, issue };
  }
}
