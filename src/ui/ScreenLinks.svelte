<script lang="ts">
  import { hrefOf, type Screen } from '../app/route.ts';
  import { linkedRuns } from '../app/share/linked-run.svelte.ts';
  import { runningExperiments } from '../store/runs.ts';
  import Icon from './components/Icon.svelte';
  import { getApp } from './shell/app-state.svelte.ts';
  import { MAIN_SCREENS, MORE_SCREENS } from './shell/screens.ts';

  /** Locks announce nothing, so they have to be looked at again. */
  const LOCK_CHECK_MS = 2000;
  const BUSY = 'An experiment is running';

  const { router } = getApp();
  const menuId = $props.id();
  let menu: HTMLElement;
  /** Those that have an experiment running, in any tab. */
  let busyScreens = $state.raw<Screen[]>([]);
  const current = (screen: Screen) => (router.screen === screen ? 'page' : undefined);

  /** A run on show is presented, and a talk that was left is taken up again. Otherwise it is the default talk. */
  const talkHref = $derived.by(() => {
    if (linkedRuns.shown) return hrefOf('present', { run: linkedRuns.shown.trace.id });
    if (router.view.slide !== undefined) return router.hrefTo('present');
    const showsRun = ['explore', 'build', 'play'].includes(router.screen);
    return router.hrefTo('present', {
      task: undefined,
      ...(!showsRun && { run: undefined, beside: undefined }),
    });
  });

  async function findBusyScreens() {
    // A browser that blocks storage refuses the question, and can run no experiment.
    const running = await runningExperiments().catch(() => []);
    busyScreens = running.map(({ pairing }) => (pairing ? 'pairs' : 'experiments'));
  }

  $effect(() => {
    const timer = setInterval(() => void findBusyScreens(), LOCK_CHECK_MS);
    return () => clearInterval(timer);
  });

  function keepLinkedRun() {
    if (linkedRuns.shown) linkedRuns.presented.value = linkedRuns.shown;
  }
</script>

<nav aria-label="Screens">
  {#each MAIN_SCREENS as { screen, label } (screen)}
    {#if screen === 'present'}
      <a class="tab" href={talkHref} onclick={keepLinkedRun}>{label}</a>
    {:else}
      <a class="tab" href={router.hrefTo(screen)} aria-current={current(screen)}>{label}</a>
    {/if}
  {/each}
  <button
    class={['tab more', { busy: busyScreens.length > 0 }]}
    aria-current={MORE_SCREENS.some(({ screen }) => current(screen))}
    title={busyScreens.length > 0 ? BUSY : undefined}
    popovertarget={menuId}
  >
    More<Icon name="down" />
  </button>
  <ul bind:this={menu} id={menuId} class="card" popover>
    {#each MORE_SCREENS as { screen, label, about } (screen)}
      {const isBusy = $derived(busyScreens.includes(screen))}
      <li>
        <a
          class={{ busy: isBusy }}
          href={router.hrefTo(screen)}
          aria-current={current(screen)}
          onclick={() => menu.hidePopover()}
        >
          {label}
        </a>
        <p class="hint">{isBusy ? BUSY : about}</p>
      </li>
    {/each}
  </ul>
</nav>

<style>
  nav {
    display: flex;
    flex: 1;
    align-self: stretch;
    gap: 1.375rem;
    white-space: nowrap;
  }

  .tab {
    display: flex;
    align-items: center;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }

  .more {
    margin-left: auto;
  }

  .tab:hover,
  .tab:is([aria-current='page'], [aria-current='true']) {
    color: var(--ink);
  }

  .tab:is([aria-current='page'], [aria-current='true']) {
    box-shadow: inset 0 -2px var(--accent);
  }

  .busy::before {
    content: '';
    display: inline-block;
    width: 0.4rem;
    height: 0.4rem;
    margin-right: 0.35rem;
    border-radius: 50%;
    background: var(--accent);
    vertical-align: middle;
  }

  ul {
    inset: 2.9rem 0.5rem auto auto;
    padding: 0.35rem;
    color: inherit;
    box-shadow: var(--shadow);
    list-style: none;
  }

  li {
    position: relative;
    padding: 0.35rem 0.9rem 0.4rem 0.6rem;
    border-radius: var(--radius);
    line-height: 1.35;
  }

  li:hover {
    background: var(--sunken);
  }

  li a {
    color: inherit;
    font-weight: 550;
    text-decoration: none;
  }

  li a[aria-current] {
    color: var(--accent);
  }

  /* The whole row is the link. */
  li a::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  @media (width < 40rem) {
    nav {
      justify-content: space-between;
      gap: 0;
    }

    .tab {
      font-size: var(--text-small);
    }

    .more {
      margin-left: 0;
    }
  }
</style>
