<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { formatBytes } from '../../../text/format.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import TokenField from '../TokenField.svelte';
  import WaitProgress from '../WaitProgress.svelte';

  /** Whether the screen's Run button gets the snapshot. Otherwise the notice has a button of its own. */
  let { hasRun = false }: { hasRun?: boolean } = $props();
  const { openTask } = getApp();
  const { task, download } = $derived(openTask);
</script>

{#if download?.job.isRunning}
  <div class="notice">
    <WaitProgress progress={download.job.progress ?? { detail: 'Downloading' }} />
    {#if !hasRun}<button class="button small" onclick={() => download.job.cancel()}>Cancel</button>{/if}
  </div>
{:else if task?.set.lacksSnapshot(task)}
  {const size = $derived(download?.bytes === undefined ? undefined : formatBytes(download.bytes))}
  <p class="notice" role="status">
    This browser has no snapshot of {task.release}{download
      ? '.'
      : ', so the task can be read but not explored.'}
    {#if download && hasRun}
      <strong>Run</strong>
      {size ? `downloads it from GitHub first: up to ${size}.` : 'asks GitHub for its size first.'}
    {:else if download}
      <button class="button small" onclick={() => download.advance()}>
        {size ? `Download it from GitHub (up to ${size})` : 'Ask GitHub for its size'}
      </button>
    {/if}
    <a href={hrefOf('library', { libraryTab: 'dataset', dataset: task.set.dataset.id })}>Get the snapshots</a>
  </p>
  {#if download?.job.problem}<p class="notice danger" role="alert">{download.job.problem}</p>
    <TokenField />{/if}
{/if}
