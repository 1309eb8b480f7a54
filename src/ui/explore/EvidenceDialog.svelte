<script lang="ts">
  import type { AgentSettings } from '../../experiments/plan-run.ts';
  import Dialog from '../components/Dialog.svelte';
  import Icon from '../components/Icon.svelte';
  import EvidenceList from './EvidenceList.svelte';

  let { settings = $bindable() }: { settings: AgentSettings } = $props();
  let open = $state(false);
  const ignored = $derived(settings.ignore ?? []);
</script>

<button class="button" aria-haspopup="dialog" onclick={() => (open = true)}>
  <Icon name="sliders" />Evidence
  {#if ignored.length > 0}<span class="tag accent">{ignored.length} off</span>{/if}
</button>

<Dialog title="What scout weighs" width="44rem" bind:open>
  <form method="dialog">
    <p class="hint">Switch some off, and run again to see what it was worth. The shortlist stays the same.</p>
    <EvidenceList {ignored} onchange={(ignore) => (settings = { ignore })} />
    <footer>
      <button
        type="button"
        class="button quiet"
        disabled={ignored.length === 0}
        onclick={() => (settings = {})}
      >
        Switch all on
      </button>
      <button class="button primary">Done</button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 0.6rem;
  }

  footer {
    display: flex;
    justify-content: space-between;
  }
</style>
