<script lang="ts">
  import type { AgentSettings } from '../../experiments/plan-run.ts';
  import type { Explorer } from '../../explorers/explorer.ts';
  import EvidenceDialog from './EvidenceDialog.svelte';
  import SettingsDialog from './SettingsDialog.svelte';

  let { explorer, settings = $bindable() }: { explorer: Explorer; settings: AgentSettings } = $props();
</script>

{#if explorer.preset ?? explorer.stages}
  <SettingsDialog {explorer} bind:settings />
{:else if explorer.weighsEvidence}
  <EvidenceDialog bind:settings />
{/if}
