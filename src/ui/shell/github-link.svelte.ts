import { getAbortSignal, untrack } from 'svelte';
import { Job, type JobControls } from '../../app/job.svelte.ts';
import { OWN_TASK } from '../../app/route.ts';
import { gitHubToken } from '../../app/snapshots/gathering.svelte.ts';
import { importedSets, setWithId } from '../../app/task-sets.svelte.ts';
import { until } from '../../app/when.svelte.ts';
import { GITHUB, parseGitHubPage, pathOf } from '../../snapshot/github/addresses.ts';
import { GitHubClient } from '../../snapshot/github/client.ts';
import { openIssues, type GitHubIssue } from '../../snapshot/github/issues.ts';
import { blameStorage } from '../../store/database.ts';
import { saveDataset } from '../../store/datasets.ts';
import type { AppState } from './app-state.svelte.ts';
import { startRun } from './start-run.ts';

/** A larger download waits for a press of Run, with its size on show. */
const MAX_UNASKED_BYTES = 100e6;

/** Follows the page on GitHub that Explore's address names: it lists a repository's issues, or fetches one and ranks it. */
export class GitHubLink {
  readonly job = new Job<void>();
  listing = $state.raw<{ repo: string; issues: GitHubIssue[]; more?: AsyncGenerator<GitHubIssue[]> }>();

  #tries = $state(0);
  /** As text, so that another change of the address fetches nothing. */
  readonly #wanted = $derived.by(() => {
    const { screen, view } = this.app.router;
    if (screen !== 'explore' || view.github === undefined || !importedSets()) return undefined;
    const isHere = view.taskDataset !== undefined && setWithId(view.taskDataset)?.task(view.task);
    return isHere ? undefined : JSON.stringify([view.github, view.commit ?? '', this.#tries]);
  });

  constructor(private readonly app: AppState) {
    $effect(() => {
      const wanted = this.#wanted;
      this.listing = undefined;
      this.job.clear();
      if (wanted === undefined) return;
      const [address = '', commit] = JSON.parse(wanted) as string[];
      const signal = getAbortSignal();
      untrack(() => {
        app.router.adjust({ task: OWN_TASK, taskDataset: undefined, run: undefined, file: undefined });
        void this.job.start((controls) => this.#follow(address, commit || undefined, controls, signal));
      });
    });
  }

  open(text: string): void {
    const page = parseGitHubPage(text);
    this.#tries++;
    this.app.openTask.showTask({ task: OWN_TASK, github: page ? pathOf(page) : text.trim().slice(0, 200) });
  }

  showMore(): void {
    void this.job.start(() => this.#readPage());
  }

  /** `listed` lasts while the address does, and so outlasts the job. */
  async #follow(
    address: string,
    commit: string | undefined,
    { signal }: JobControls,
    listed: AbortSignal,
  ): Promise<void> {
    const page = parseGitHubPage(address);
    if (!page || (commit !== undefined && !/^[\da-f]{40}$/.test(commit)))
      throw new Error('That is not the address of an issue, a pull request or a repository on GitHub.');
    const { repo, number } = page;
    const client = new GitHubClient({ ...GITHUB, token: gitHubToken.value, signal: listed });
    if (number === undefined) {
      this.listing = { repo, issues: [], more: openIssues(client, repo) };
      return this.#readPage();
    }

    const { datasetOnGitHub } = await import('../../datasets/github-task.ts');
    const dataset = await datasetOnGitHub(client, repo, number, commit);
    signal.throwIfAborted();
    const { id } = await saveDataset(dataset).catch(blameStorage);
    await until(() => setWithId(id) !== undefined, signal);
    this.app.router.adjust({ snapshot: undefined, ...setWithId(id)?.tasks[0]?.view });
    void this.#rank(id);
  }

  async #readPage(): Promise<void> {
    const { listing } = this;
    const page = await listing?.more?.next();
    if (!listing || listing !== this.listing) return;
    this.listing =
      page?.done === false
        ? { ...listing, issues: [...listing.issues, ...page.value] }
        : { ...listing, more: undefined };
  }

  /** Nothing runs if the user has moved on meanwhile. */
  async #rank(datasetId: string): Promise<void> {
    const { router, openTask } = this.app;
    const hasLeft = () => router.screen !== 'explore' || router.view.taskDataset !== datasetId;
    const isOpen = () =>
      openTask.repository?.id === openTask.task?.set.snapshotOf(openTask.task) && !!openTask.repository;
    await until(() => hasLeft() || isOpen() || !!openTask.download, new AbortController().signal);
    const { download } = openTask;
    await download?.advance();
    if (!hasLeft() && (!download || (download.bytes ?? Infinity) <= MAX_UNASKED_BYTES)) startRun(this.app);
  }
}
