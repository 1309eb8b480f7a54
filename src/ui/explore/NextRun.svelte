<script lang="ts">
  import { summaryOf } from '../../experiments/own-explorer.ts';
  import Panel from '../components/Panel.svelte';
  import type { Explore } from './explore.svelte.ts';

  let { explore }: { explore: Explore } = $props();
  const { explorer, choice, models } = $derived(explore);
</script>

<Panel title="Steps">
  <div>
    <h3><code>{choice.name}</code></h3>
    <p>{choice.own ? summaryOf(choice.own) : explorer.summary}</p>
    <p class="hint">
      {#if explorer.stages}
        {const { cheap, strong } = $derived(explorer.stages)}
        First <code>{cheap.name}</code>, then <code>{strong.name}</code> if need be; change them in Settings.
        {explorer.preset && !models.current ? 'Choose a model, then press' : 'Press'} <strong>Run</strong>.
      {:else if !explorer.preset}
        Press <strong>Run</strong>; there is nothing to download. Then choose <code>shell</code> to watch a model
        try.
      {:else if models.current && explorer.preset.tools.length === 0}
        Press <strong>Run</strong> to see which files {models.current.spec.name} puts first.
      {:else if models.current}
        Press <strong>Run</strong> to watch {models.current.spec.name} search, one command at a time.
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

  h3 code {
    color: var(--accent);
    font-size: var(--text-title);
  }
</style>
