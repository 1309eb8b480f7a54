<script lang="ts">
  import type { Trace } from '../../trace/trace.ts';
  import { isReceived } from './received.ts';
  import ShareButton from './ShareButton.svelte';

  interface Props {
    /** Without its events, it is read from storage. */
    trace: Trace | Omit<Trace, 'events'>;
    isIcon?: boolean;
    disabled?: boolean;
  }

  let { trace, isIcon = false, disabled }: Props = $props();
</script>

{#if !isReceived(trace)}
  <ShareButton title="Share this run" look={isIcon ? 'icon' : 'small'} {disabled}>
    {#await import('./RunOffer.svelte')}
      <progress aria-label="Making the link"></progress>
    {:then { default: RunOffer }}
      <RunOffer {trace} />
    {:catch}
      <p role="alert">Sharing could not be loaded. Check the connection, and reload the page.</p>
    {/await}
  </ShareButton>
{/if}
