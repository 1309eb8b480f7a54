<script lang="ts">
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';

  let { compare, onimport }: { compare: Compare; onimport: () => void } = $props();
  const { router } = getApp();
  const { dataset } = $derived(compare);
  const problem = $derived(compare.listing.problem ?? compare.reports.problem ?? compare.report?.problem);
</script>

<div class="card empty">
  {#if problem}
    <p role="alert">{problem}</p>
    {#if compare.reports.problem}<button class="button" onclick={() => compare.refresh()}>
        Try again
      </button>{/if}
  {:else if compare.datasets && !dataset}
    <h2 class="headline">That dataset is not in this browser</h2>
    <p>Choose another above, or add it in the <a href={router.hrefTo('library')}>Library</a>.</p>
  {:else if dataset && compare.sets.length === 0}
    <h2 class="headline">No results on {dataset.name} yet</h2>
    <p>
      Here quality is set against cost, with intervals, to show the cheapest explorer that is good enough. An
      experiment with <code>bm25</code> needs no model.
    </p>
    <div>
      <a
        class="button primary"
        href={router.hrefTo('experiments', { dataset: dataset.id, experiment: undefined })}
      >
        Run an experiment
      </a>
      <button class="button" onclick={onimport}>Add results from files</button>
      {#if dataset.recorded.length > 0}
        <button class="button" onclick={() => compare.choose({ recorded: 'shown' })}>
          See recorded runs
        </button>
      {/if}
      <button class="button" onclick={() => compare.choose({ tab: 'published' })}>
        See published figures
      </button>
    </div>
  {:else if dataset && compare.reports.progress === undefined}
    <p>The comparison was cancelled.</p>
    <button class="button" onclick={() => compare.refresh()}>Compare again</button>
  {/if}
</div>

<style>
  .empty {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.75rem;
    min-height: 16rem;
    padding: 2rem 1rem;
    text-align: center;
  }

  p {
    max-width: 34rem;
  }

  .empty div {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.5rem;
    margin-top: 0.5rem;
  }
</style>
