<script lang="ts">
  import type { Snippet } from 'svelte';
  import { hrefOf } from '../app/route.ts';
  import Icon from './components/Icon.svelte';
  import ThemeSwitch from './components/ThemeSwitch.svelte';
  import { getApp } from './shell/app-state.svelte.ts';
  import ScreenLinks from './ScreenLinks.svelte';
  import { labelOf, MANUAL_PAGES } from './shell/screens.ts';

  /** `children` are the screen. */
  let { children }: { children: Snippet } = $props();
  const { router, openTask } = getApp();
  const title = $derived(
    router.screen === 'explore'
      ? (openTask.taskName ?? 'Your issue')
      : (labelOf(router.screen) ?? 'Shared with you'),
  );
  const help = $derived(
    router.screen === 'explore' && openTask.isOwn ? { page: 'your-code' } : MANUAL_PAGES[router.screen],
  );
</script>

<svelte:head>
  <title>{title} · Dowser</title>
</svelte:head>

<div class="app">
  <!-- Present has the whole window, and controls of its own. -->
  {#if router.screen !== 'present'}
    <header class="hstack">
      <h1 class="hstack"><img src="icon.svg" alt="" /><span>Dowser</span></h1>
      <ScreenLinks />
      <div class="tools">
        <a class="button quiet small" href={hrefOf('manual', help)} aria-label="Manual" title="Manual">
          <Icon name="help" />
        </a>
        <ThemeSwitch />
      </div>
    </header>
  {/if}

  <main>{@render children()}</main>
</div>

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
  }

  header {
    height: 2.75rem;
    padding: 0 0.75rem 0 1rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  h1 {
    margin-right: 1.25rem;
    font-size: 1.0625rem;
    font-weight: 680;
    letter-spacing: -0.015em;
  }

  img {
    width: 1.4rem;
    height: 1.4rem;
  }

  .tools {
    display: flex;
  }

  main {
    position: relative;
    overflow: auto;
  }

  @media (width < 40rem) {
    header {
      gap: 0;
      padding-inline: 0.75rem 0.25rem;
    }

    /* The links need all the room. */
    h1 {
      width: 0;
      margin: 0;
      overflow: hidden;
    }

    .tools > :global(.button.small) {
      padding-inline: 0.25rem;
    }
  }

  @media print {
    .app {
      display: block;
      height: auto;
    }

    main {
      overflow: visible;
    }
  }
</style>
