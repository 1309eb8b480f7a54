<script lang="ts">
  import Icon from '../../components/Icon.svelte';
  import ThemeSwitch from '../../components/ThemeSwitch.svelte';
  import type { TalkCommand } from './controls.ts';
  import { SLIDES } from './deck.ts';
  import type { Talk } from './talk.svelte.ts';

  interface Props {
    talk: Talk;
    obey: (command: TalkCommand) => void;
    oncast: () => void;
    onarrange: () => void;
  }

  let { talk, obey, oncast, onarrange }: Props = $props();
</script>

{#snippet control(
  label: string,
  icon: 'left' | 'right' | 'sliders' | 'slides' | 'notes' | 'expand' | 'close',
  onclick: () => void,
)}
  <button class="button quiet small" aria-label={label} title={label} {onclick}><Icon name={icon} /></button>
{/snippet}

<footer>
  <nav aria-label="Slides">
    {#each talk.ends as { slide } (slide)}
      <button
        aria-current={talk.place.slide === slide ? 'step' : undefined}
        onclick={() => talk.show({ slide, step: 0 })}
      >
        {SLIDES[slide].label}
      </button>
    {/each}
  </nav>
  <div>
    {@render control('Previous', 'left', () => obey('previous'))}
    {@render control('Next', 'right', () => obey('next'))}
    {@render control('Choose the slides', 'slides', onarrange)}
    {#if talk.cast}{@render control('Task and runs', 'sliders', oncast)}{/if}
    {@render control('Notes (N)', 'notes', () => obey('notes'))}
    <ThemeSwitch />
    {#if document.fullscreenEnabled}{@render control('Full screen (F)', 'expand', () =>
        obey('full-screen'),
      )}{/if}
    {@render control('Leave (Esc)', 'close', () => obey('leave'))}
  </div>
  <progress aria-label="How far the talk is" value={talk.index} max={talk.places.length - 1}></progress>
</footer>

<style>
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    padding-left: 2rem;
  }

  nav button {
    padding: 0.45rem 0.5rem;
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 500;
  }

  nav [aria-current] {
    color: var(--accent);
    font-weight: 700;
  }

  div {
    display: flex;
    padding-right: 1.9rem;
  }

  progress {
    height: 0.15rem;
    border-radius: 0;
  }

  @media (width < 640px) {
    nav,
    div {
      flex: 100%;
      justify-content: space-around;
      padding: 0.2rem 0;
    }

    nav {
      justify-content: center;
    }
  }
</style>
