<script lang="ts">
  import type { Note } from '../../../scoring/comparison.ts';
  import { formatCount } from '../../../text/format.ts';

  let { notes }: { notes: readonly Note[] } = $props();
  const warnings = $derived(notes.filter(({ isWarning }) => isWarning));
  const others = $derived(notes.filter(({ isWarning }) => !isWarning));
</script>

<!-- The figures mislead without a warning, so only the other notes are folded. -->
{#if notes.length > 0}
  <div role="group" aria-label="Notes">
    {#each warnings as { text }, at (at)}<p>{text}</p>{/each}
    {#if others.length > 0}
      <details>
        <summary>{formatCount(others.length, 'note')} on sources and limits</summary>
        <ul>
          {#each others as { text }, at (at)}<li>{text}</li>{/each}
        </ul>
      </details>
    {/if}
  </div>
{/if}

<style>
  p {
    color: var(--danger);
    font-weight: 550;
  }

  ul {
    margin: 0.2rem 0 0;
    padding-left: 1.1rem;
  }
</style>
