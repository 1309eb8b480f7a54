<script lang="ts">
  import { summaryOf } from '../../../experiments/own-explorer.ts';
  import { needsEncoder, needsModel, titleOf } from '../../../explorers/explorer.ts';
  import Panel from '../../components/Panel.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';

  const { models, openTask } = getApp();
  const { choice } = openTask;
  const { explorer } = $derived(choice);
</script>

<Panel title="Steps">
  <div>
    <h3>{choice.own?.name ?? titleOf(explorer)}</h3>
    <p>{choice.own ? summaryOf(choice.own) : explorer.summary}</p>
    <p class="hint">
      {#if needsEncoder(explorer) && !needsModel(explorer)}
        {models.encoders.current ? 'Press' : 'Choose an encoder, then press'} <strong>Run</strong>.
      {:else if !needsModel(explorer)}
        Press <strong>Run</strong>. There is nothing to download.
      {:else if models.current}
        Press <strong>Run</strong> to watch {models.current.spec.name} work, one step at a time.
      {:else}
        Choose a model, then press <strong>Run</strong>.
      {/if}
    </p>
  </div>
</Panel>

<style>
  div {
    display: grid;
    place-content: center;
    gap: 0.4rem;
    height: 100%;
    padding: 0 1rem 1.5rem;
    text-align: center;
    text-wrap: balance;
  }

  h3 {
    color: var(--accent);
    font-size: var(--text-title);
  }
</style>
