<script lang="ts">
  import { Compare } from '../../components/compare/compare.svelte.ts';
  import HandoffPanel from '../../components/compare/HandoffPanel.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Lazy from '../../components/Lazy.svelte';
  import ImportResults from '../../components/results/ImportResults.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import EmptyState from './EmptyState.svelte';
  import ExplorerList from './ExplorerList.svelte';
  import PolicyPanel from './PolicyPanel.svelte';
  import Published from './Published.svelte';
  import ResultsPanel from './ResultsPanel.svelte';
  import Toolbar from './Toolbar.svelte';

  const { router } = getApp();
  const compare = new Compare(router);
  let isImporting = $state(false);
  const onimport = () => (isImporting = true);
</script>

<div class="full-screen">
  <Toolbar {compare} {onimport} />
  {#if compare.choices.tab === 'published'}
    <Published />
  {:else if compare.choices.tab === 'class' && compare.dataset}
    {const { id } = $derived(compare.dataset)}
    <Lazy module={import('./class/ClassView.svelte')} name="This view">
      {#snippet children(ClassView)}
        <ClassView datasetId={id} />
      {/snippet}
    </Lazy>
  {:else}
    <div class="panels folds">
      {#if compare.shown}
        <ResultsPanel {compare} shown={compare.shown} />
      {:else}
        <EmptyState {compare} {onimport} />
      {/if}
      {#if compare.sets.length > 0}
        <div class="side">
          {#if compare.choices.tab === 'escalate'}<PolicyPanel {compare} />{:else}<HandoffPanel
              {compare}
            />{/if}
          <ExplorerList {compare} />
        </div>
      {/if}
      {#if compare.reports.isSlow}
        <div class="working">
          <span class="hint">Resampling</span>
          <progress aria-label="Resampling" value={compare.reports.progress}></progress>
          <button class="button small" onclick={() => compare.reports.stop()}>Cancel</button>
        </div>
      {/if}
    </div>
  {/if}
</div>

<Dialog title="Add results" bind:open={isImporting}>
  {#if compare.dataset}<ImportResults dataset={compare.dataset} onimported={() => compare.refresh()} />{/if}
</Dialog>

<style>
  .full-screen > :global(:nth-child(2)) {
    flex: 1;
    min-height: 0;
  }

  .panels {
    position: relative;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.625rem;
  }

  .panels:has(.side) {
    grid-template-columns: minmax(0, 1fr) 20.5rem;
  }

  .side {
    display: grid;
    grid-template: auto minmax(6rem, 1fr) / minmax(0, 1fr);
    gap: 0.625rem;
    overflow-y: auto;
  }

  .working {
    position: absolute;
    top: 4rem;
    left: 1rem;
    z-index: 2;
    display: grid;
    grid-template-columns: auto 10rem auto;
    align-items: center;
    gap: 0.75rem;
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
