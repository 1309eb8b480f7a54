<script lang="ts">
  import { SLIDES, type SlideName } from './deck.ts';
  import { notesOn, writeNotes } from './notes.ts';

  let { slide, rows }: { slide: SlideName; rows: number } = $props();
</script>

<textarea
  aria-label="Notes on {SLIDES[slide].label}"
  {rows}
  bind:value={() => notesOn(slide), (text) => writeNotes(slide, text)}></textarea>
