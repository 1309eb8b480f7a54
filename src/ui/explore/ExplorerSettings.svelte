<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import EvidenceDialog from './EvidenceDialog.svelte';
  import SettingsDialog from './SettingsDialog.svelte';

  let { explorer, settings = $bindable(), ...saving }: ComponentProps<typeof SettingsDialog> = $props();
</script>

{#if explorer.preset ?? explorer.stages}
  <SettingsDialog {explorer} bind:settings {...saving} />
{:else if explorer.weighsEvidence}
  <EvidenceDialog bind:settings />
{/if}
