<script lang="ts">
  import type { Snippet } from 'svelte';
  import { hrefOf, type Screen } from '../../app/route.ts';
  import { linkedRuns } from '../../app/share/linked-run.svelte.ts';
  import { runningExperiments } from '../../store/runs.ts';
  import { getApp } from './app-state.svelte.ts';

  /** Locks announce nothing, so they have to be looked at again. */
  const LOCK_CHECK_MS = 2000;

  const SCREENS = [
    { screen: 'explore', label: 'Explore' },
    { screen: 'build', label: 'Build' },
    { screen: 'play', label: 'Play' },
    { screen: 'graph', label: 'Graph' },
    { screen: 'experiments', label: 'Experiments' },
    { screen: 'compare', label: 'Compare' },
    { screen: 'pairs', label: 'Pairs' },
    { screen: 'present', label: 'Present' },
    { screen: 'history', label: 'History' },
    { screen: 'library', label: 'Library' },
    { screen: 'device', label: 'Device check' },
  ] as const;

  /** `tools` go at the end of the header, and `children` are the screen. */
  let { tools, children }: { tools: Snippet; children: Snippet } = $props();
  const { router, openTask } = getApp();
  /** Those that have an experiment running, in any tab. */
  let busyScreens = $state.raw<Screen[]>([]);
  const title = $derived(
    router.screen === 'explore'
      ? (openTask.taskName ?? 'Your issue')
      : (SCREENS.find(({ screen }) => screen === router.screen)?.label ?? 'Shared with you'),
  );

  async function findBusyScreens() {
    // A browser that blocks storage refuses the question, and can run no experiment.
    const running = await runningExperiments().catch(() => []);
    busyScreens = running.map(({ pairing }) => (pairing ? 'pairs' : 'experiments'));
  }

  $effect(() => {
    const timer = setInterval(() => void findBusyScreens(), LOCK_CHECK_MS);
    return () => clearInterval(timer);
  });
</script>

<svelte:head>
  <title>{title} · Dowser</title>
</svelte:head>

<div class="app">
  <!-- Present has the whole window, and controls of its own. -->
  {#if router.screen !== 'present'}
    <header class="hstack">
      <h1 class="hstack"><img src="icon.svg" alt="" /><span>Dowser</span></h1>
      <nav aria-label="Screens">
        {#each SCREENS as { screen, label } (screen)}
          {const isBusy = $derived(busyScreens.includes(screen))}
          {const linked = $derived(screen === 'present' ? linkedRuns.shown : undefined)}
          <a
            class={{ busy: isBusy }}
            title={isBusy ? 'An experiment is running' : undefined}
            href={linked ? hrefOf(screen, { run: linked.trace.id }) : router.hrefTo(screen)}
            onclick={() => linked && (linkedRuns.presented.value = linked)}
            aria-current={router.screen === screen ? 'page' : undefined}
          >
            {label}
          </a>
        {/each}
      </nav>
      <p class="tagline hint">Which files will the fix touch?</p>
      <div class="tools">{@render tools()}</div>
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
    gap: 1.5rem;
    height: 2.75rem;
    padding: 0 0.75rem 0 1rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  h1 {
    font-size: 1.0625rem;
    font-weight: 680;
    letter-spacing: -0.015em;
  }

  img {
    width: 1.4rem;
    height: 1.4rem;
  }

  nav {
    display: flex;
    flex: 1;
    align-self: stretch;
    gap: 1.25rem;
    white-space: nowrap;
  }

  a {
    display: flex;
    align-items: center;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }

  a:hover,
  a[aria-current] {
    color: var(--ink);
  }

  a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
  }

  /* It takes no room, so that the other links stay where they are. */
  .busy::after {
    content: '';
    width: 0.4rem;
    height: 0.4rem;
    margin: 0 -0.5rem 0.7rem 0.1rem;
    border-radius: 50%;
    background: var(--accent);
  }

  .tools {
    display: flex;
    gap: 0.25rem;
  }

  main {
    position: relative;
    overflow: auto;
  }

  @media (width < 84rem) {
    .tagline {
      display: none;
    }
  }

  /* The links wrap, so that every screen stays in sight. */
  @media (width < 64rem) {
    header {
      height: auto;
      padding-block: 0.25rem;
    }

    nav {
      flex-wrap: wrap;
      gap: 0;
    }

    a {
      flex: auto;
      justify-content: center;
      min-height: 1.875rem;
      padding-inline: 0.2rem;
      border-radius: var(--radius);
      font-size: var(--text-small);
    }

    a[aria-current] {
      background: var(--accent-soft);
      box-shadow: none;
    }
  }

  @media (width < 32rem) {
    header {
      gap: 0.375rem;
      padding-inline: 0.75rem 0.25rem;
    }

    h1 {
      gap: 0;
    }

    .tools {
      flex-direction: column;
    }

    h1 span {
      font-size: 0;
    }
  }
</style>
