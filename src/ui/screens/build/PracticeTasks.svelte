<script lang="ts">
  import type { Match } from '../../../experiments/practice.ts';
  import type { Result } from '../../../experiments/results.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';

  const PAGE_SIZE = 100;

  let { build, practice }: { build: Build; practice: Match } = $props();
  const { router } = getApp();
  let shown = $state(PAGE_SIZE);
  const isBroken = ({ prediction }: Result) => prediction.status !== 'answered';
  /** What there is most to learn from comes first: errors, then losses, then wins. */
  const rows = $derived(
    practice.tasks.toSorted(
      (a, b) =>
        Number(isBroken(b.result)) - Number(isBroken(a.result)) ||
        Number(b.gain !== 0) - Number(a.gain !== 0) ||
        a.gain - b.gain,
    ),
  );
</script>

<table aria-label="Practice tasks">
  <thead>
    <tr class="hint">
      <th>Open a task to see why</th><th class="place">Yours</th><th class="place">Scout</th><th
        class="outcome"
      >
        Result
      </th>
    </tr>
  </thead>
  <tbody>
    {#each rows.slice(0, shown) as { result, rank, rivalRank, gain } (result.taskId)}
      {const task = $derived(build.set.task(result.taskId))}
      <tr>
        <td class="ellipsis">
          <a href={router.hrefTo('build', { ...task?.view, run: result.runId, pane: undefined })}>
            {result.taskId}
          </a>
          <span class="hint">{task?.title}</span>
        </td>
        <td>{rank ? `#${rank}` : '–'}</td>
        <td>{rivalRank ? `#${rivalRank}` : '–'}</td>
        <td>
          {#if isBroken(result)}<span class="tag danger">{result.prediction.status}</span>
          {:else if gain === 0}<span class="hint">tied</span>
          {:else}<span class={['tag', gain > 0 ? 'accent' : 'danger']}>{gain > 0 ? 'won' : 'lost'}</span>{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if rows.length > shown}<p>
    <button class="button small" onclick={() => (shown += PAGE_SIZE)}>Show more</button>
  </p>{/if}

<style>
  table {
    border-spacing: 0 0.2rem;
    font-size: var(--text-small);
    table-layout: fixed;
  }

  th {
    font-weight: 400;
    text-align: start;
  }

  .place {
    width: 3.2rem;
  }

  .outcome {
    width: 4.2rem;
  }

  td:first-child {
    padding-right: 0.75rem;
  }
</style>
