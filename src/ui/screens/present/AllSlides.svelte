<script lang="ts">
  import Slide from './Slide.svelte';
  import { notesOn } from './notes.ts';
  import type { Talk } from './talk.svelte.ts';

  let { talk }: { talk: Talk } = $props();
  let withNotes = $state(false);
</script>

<header class="hstack wrap">
  <button class="button small" onclick={() => talk.move(0)}>Back to the talk</button>
  <label><input type="checkbox" bind:checked={withNotes} /> With notes</label>
  <span class="hint">Choose “Save as PDF” as the printer.</span>
  <button class="button small primary" onclick={() => print()}>Print</button>
</header>

{#each talk.ends as place (place.slide)}
  <article class={{ withNotes }}>
    <div class="sheet"><Slide {talk} {place} /></div>
    {#if withNotes}<p>{notesOn(place.slide)}</p>{/if}
  </article>
{/each}

<style>
  @page slide {
    size: 1280px 720px;
    margin: 0;
  }

  @page notes {
    size: 1280px 960px;
    margin: 0;
  }

  header {
    position: sticky;
    z-index: 1;
    inset: 0 auto auto 0;
    gap: 0.5rem 1rem;
    padding: 0.4rem 1rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    font-size: var(--text-small);
  }

  span {
    margin-left: auto;
  }

  article {
    width: 1280px;
    margin-inline: auto;
    background: var(--page);
    print-color-adjust: exact;
    page: slide;
  }

  article + article {
    break-before: page;
  }

  .withNotes {
    min-height: 960px;
    page: notes;
  }

  .sheet {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    height: 720px;
    padding-bottom: 1.2rem;
    overflow: hidden;
  }

  p {
    margin-inline: 2.5rem;
    padding-top: 1rem;
    border-top: 1px solid var(--line-strong);
    white-space: pre-wrap;
  }

  @media screen {
    article {
      border-bottom: 1px solid var(--line-strong);
    }
  }

  @media print {
    header {
      display: none;
    }
  }
</style>
