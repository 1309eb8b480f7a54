<script lang="ts">
  import { SLIDES } from './deck.ts';
  import NotesField from './NotesField.svelte';
  import type { Talk } from './talk.svelte.ts';

  let { talk }: { talk: Talk } = $props();
  const { slide } = $derived(talk.place);
  const next = $derived(talk.places.slice(talk.index).find((place) => place.slide !== slide)?.slide);
</script>

<main class="vstack" style:padding="1rem" style:font-size="1.25rem">
  <h1 class="headline">{SLIDES[slide].label}</h1>
  <NotesField {slide} rows={8} />
  <div class="hstack">
    <button class="button" onclick={() => talk.move(-1)}>Back</button>
    <button class="button primary" onclick={() => talk.move(1)}>Next</button>
    <span class="hint">{next ? `Then: ${SLIDES[next].label}` : 'This is the last slide.'}</span>
  </div>
</main>
