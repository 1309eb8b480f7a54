<script lang="ts">
  import { repositoryFromDrop } from '../app/picked-files.ts';
  import { ignoreFiles } from './components/dialogs.ts';
  import FileDrop from './components/FileDrop.svelte';
  import TryScreen from './screens/try/TryScreen.svelte';
  import { AppState, setApp } from './shell/app-state.svelte.ts';
  import AppFrame from './AppFrame.svelte';

  const { router, openTask } = setApp(new AppState());

  const LOADED_WHEN_SHOWN = {
    explore: () => import('./screens/explore/ExploreScreen.svelte'),
    build: () => import('./screens/build/BuildScreen.svelte'),
    play: () => import('./screens/play/PlayScreen.svelte'),
    graph: () => import('./screens/graph/GraphScreen.svelte'),
    history: () => import('./screens/history/HistoryScreen.svelte'),
    experiments: () => import('./screens/experiments/ExperimentsScreen.svelte'),
    compare: () => import('./screens/compare/CompareScreen.svelte'),
    pairs: () => import('./screens/pairs/PairsScreen.svelte'),
    library: () => import('./screens/library/LibraryScreen.svelte'),
    device: () => import('./screens/device/DeviceScreen.svelte'),
    manual: () => import('./screens/manual/ManualScreen.svelte'),
    link: () => import('./screens/link/LinkScreen.svelte'),
    present: () => import('./screens/present/PresentScreen.svelte'),
  };
</script>

<svelte:window ondragover={ignoreFiles} ondrop={ignoreFiles} />

<AppFrame>
  {#if router.screen === 'try'}
    <TryScreen />
  {:else}
    {#await LOADED_WHEN_SHOWN[router.screen]() then { default: Screen }}
      <Screen />
    {:catch}
      <p role="alert">This screen could not be loaded. Check the connection, and reload the page.</p>
    {/await}
  {/if}
</AppFrame>

<!-- The other screens take files of their own kinds. -->
{#if ['try', 'explore', 'play', 'graph'].includes(router.screen)}
  <FileDrop
    invitation="Drop a folder, a zip or a tarball to explore it"
    ondrop={(dropped) => openTask.addRepository(repositoryFromDrop(dropped))}
  />
{/if}
