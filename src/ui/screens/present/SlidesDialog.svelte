<script lang="ts">
  import { flushSync } from 'svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Icon from '../../components/Icon.svelte';
  import { ARGUMENT, ONE_RUN, SLIDE_NAMES, SLIDES, type SlideName } from './deck.ts';
  import NotesField from './NotesField.svelte';
  import type { Talk } from './talk.svelte.ts';

  let { talk, open = $bindable() }: { talk: Talk; open: boolean } = $props();
  const { deck } = $derived(talk);
  const rows = $derived([...new Set([...deck, ...SLIDE_NAMES])]);

  /** A row that moves would drop the keyboard's focus. */
  function arrange(next: readonly SlideName[], control: HTMLElement) {
    flushSync(() => talk.arrange(next));
    control.focus();
  }

  const without = (slide: SlideName) => deck.filter((other) => other !== slide);
  const toggled = (slide: SlideName) => (deck.includes(slide) ? without(slide) : [...deck, slide]);
  const moved = (slide: SlideName, by: number) =>
    without(slide).toSpliced(Math.max(0, deck.indexOf(slide) + by), 0, slide);
</script>

<Dialog title="Slides and notes" width="44rem" bind:open>
  <div class="hstack wrap">
    <button class="button small" onclick={() => talk.arrange(ARGUMENT)}>The argument</button>
    <button class="button small" onclick={() => talk.arrange(ONE_RUN)}>One run, step by step</button>
    <button
      class="button small primary"
      onclick={() => {
        open = false;
        talk.showAll();
      }}
    >
      Save as a PDF
    </button>
  </div>
  <ol class="bare-list vstack tight">
    {#each rows as slide (slide)}
      {const { label } = $derived(SLIDES[slide])}
      {const isIn = $derived(deck.includes(slide))}
      <li>
        <label>
          <input
            type="checkbox"
            checked={isIn}
            disabled={isIn && deck.length === 1}
            onchange={({ currentTarget }) => arrange(toggled(slide), currentTarget)}
          />
          {label}
        </label>
        {#if isIn}
          {#each [['up', -1], ['down', 1]] as const as [way, by] (way)}
            <button
              class="button quiet small {way}"
              aria-label="Move {label} {way}"
              onclick={({ currentTarget }) => arrange(moved(slide, by), currentTarget)}
            >
              <Icon name="down" />
            </button>
          {/each}
          <NotesField {slide} rows={2} />
        {/if}
      </li>
    {/each}
  </ol>
  <p class="hint">The address holds the slides: bookmark it for the talk. Your notes stay in this browser.</p>
</Dialog>

<style>
  li {
    display: grid;
    grid-template-columns: 6.5rem auto auto minmax(0, 1fr);
    align-items: center;
    font-size: var(--text-small);
  }

  .primary {
    margin-left: auto;
  }

  .up {
    rotate: 180deg;
  }
</style>
