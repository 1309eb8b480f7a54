<script lang="ts">
  import { coverageOf, type Coverage } from '../../../app/snapshots/coverage.ts';
  import { gatheringFor } from '../../../app/snapshots/gathering.svelte.ts';
  import type { Dataset } from '../../../datasets/dataset.ts';
  import { isGitHubRepo } from '../../../snapshot/github/addresses.ts';
  import { taskSnapshots, tasksLackingHistory } from '../../../store/commits.ts';
  import { storageProblem } from '../../../store/database.ts';
  import { watch } from '../../../store/watch.ts';
  import { formatCount, formatNumber } from '../../../text/format.ts';
  import type { Task } from '../../../trace/task.ts';
  import FileButton from '../FileButton.svelte';
  import Icon from '../Icon.svelte';
  import GatheringStatus from './GatheringStatus.svelte';
  import RepositoryRow from './RepositoryRow.svelte';
  import TokenField from '../TokenField.svelte';

  const FIRST_ROWS = 12;

  let { dataset, tasks = dataset.tasks }: { dataset: Dataset; tasks?: Task[] } = $props();
  const gathering = $derived(gatheringFor(dataset.id));
  const disabled = $derived(gathering.job.isRunning);

  let rows = $state.raw<Coverage[]>();
  let problem = $state<string>();
  let showsAll = $state(false);
  let isOver = $state(false);

  const readyCount = $derived(rows?.reduce((sum, row) => sum + row.readyCount, 0) ?? 0);
  const wanted = $derived(rows?.flatMap((row) => row.wanted) ?? []);
  const onGitHub = $derived(wanted.filter(({ repo }) => isGitHubRepo(repo)));

  $effect(() => {
    const shown = tasks;
    async function readCoverage() {
      const snapshots = await taskSnapshots(shown);
      return coverageOf(shown, snapshots, await tasksLackingHistory(shown, snapshots));
    }
    const watching = watch(readCoverage, {
      next: (coverage) => (rows = coverage),
      error: (error) => (problem = storageProblem(error)),
    });
    return () => watching.unsubscribe();
  });

  function addArchives(files: File[]) {
    void gathering.fromArchives(files, { wanted, held: rows?.flatMap((row) => row.held) ?? [] });
  }

  /** Takes a drag of files, while there are commits that an archive could bring. */
  function claim(event: DragEvent): DataTransfer | undefined {
    if (wanted.length === 0 || !event.dataTransfer?.types.includes('Files')) return undefined;
    event.preventDefault();
    return event.dataTransfer;
  }

  function drop(event: DragEvent) {
    isOver = false;
    const dropped = claim(event);
    if (!dropped || disabled) return;
    if ([...dropped.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      gathering.job.problem = 'That is a folder. For a clone, press "Local clone" beside its repository.';
    else addArchives([...dropped.files]);
  }
</script>

<div
  class={['snapshots vstack tight', { over: isOver }]}
  role="group"
  aria-label="Snapshots of {dataset.name}"
  ondragover={(event) => (isOver = claim(event) !== undefined && !disabled)}
  ondragleave={() => (isOver = false)}
  ondrop={drop}
>
  {#if problem}
    <p class="notice danger" role="alert">{problem}</p>
  {:else if rows}
    <div class="top hstack wrap">
      <p>
        Snapshots are here for <strong>
          {formatNumber(readyCount)} of {formatCount(tasks.length, 'task')}
        </strong>.
      </p>
      {#if wanted.length > 0}
        <FileButton text="Add archives" look="small" takes="files" {disabled} onpick={addArchives} />
      {/if}
      {#if onGitHub.length > 0}
        <button class="button small" {disabled} onclick={() => gathering.fromGitHub(onGitHub)}>
          <Icon name="download" />Download the rest from GitHub
        </button>
      {/if}
    </div>
    {#if wanted.length > 0}
      <p class="hint">
        A task needs its repository as it was before the fix. A clone on this computer is quickest, and stays
        on it, even if the browser says “upload”. From GitHub, only files not yet held are downloaded. Neither
        GitHub nor an archive gives the git history, which scout uses.
      </p>
    {/if}

    <GatheringStatus {gathering} />

    <ul class="bare-list">
      {#each showsAll ? rows : rows.slice(0, FIRST_ROWS) as coverage (coverage.repo)}
        <RepositoryRow {coverage} {gathering} />
      {/each}
    </ul>
    {#if !showsAll && rows.length > FIRST_ROWS}
      <button class="button quiet small" onclick={() => (showsAll = true)}>
        Show all {formatNumber(rows.length)} repositories
      </button>
    {/if}

    {#if onGitHub.length > 0}
      <TokenField />
    {/if}
  {/if}
</div>

<style>
  .snapshots {
    container-type: inline-size;
    border-radius: var(--radius);
  }

  .over {
    outline: 2px dashed var(--accent);
    outline-offset: 0.35rem;
  }

  .top p {
    flex: 1 1 16rem;
  }
</style>
