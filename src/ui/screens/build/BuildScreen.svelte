<script lang="ts">
  import Segmented from '../../components/Segmented.svelte';
  import MissingSnapshot from '../../components/task/MissingSnapshot.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { Build } from './build.svelte.ts';
  import Gallery from './Gallery.svelte';
  import ManyTasks from './ManyTasks.svelte';
  import OneTask from './OneTask.svelte';
  import ScriptPanel from './ScriptPanel.svelte';
  import Toolbar from './Toolbar.svelte';
  import Workbench from './Workbench.svelte';

  const PANES = [
    { value: 'task', text: 'One task' },
    { value: 'scores', text: 'Many tasks' },
  ];

  const app = getApp();
  const { router, openTask } = app;
  const build = app.keep(Build);
  const { own } = $derived(build);
  const pane = $derived(router.view.pane === 'scores' ? 'scores' : 'task');
  const problem = $derived(build.saveProblem ?? openTask.refusal ?? openTask.addressProblem);
</script>

{#if router.view.pane === 'scout'}
  <Workbench {build} />
{:else if !own}
  <Gallery {build} />
{:else}
  <div class="full-screen">
    <Toolbar {build} {own} runsOneTask={pane === 'task'}>
      <Segmented
        label="Run it on"
        options={PANES}
        value={pane}
        onchange={(chosen) => router.adjust({ pane: chosen === 'task' ? undefined : chosen })}
      />
    </Toolbar>
    {#if pane === 'task'}<MissingSnapshot hasRun />{/if}
    {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
    <div class="halves folds">
      {#key own.name}<ScriptPanel {build} {own} />{/key}
      {#if pane === 'task'}<OneTask {build} />{:else}<ManyTasks {build} />{/if}
    </div>
  </div>
{/if}

<style>
  .halves {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 48fr) minmax(0, 52fr);
    gap: 0.625rem;
    min-height: 0;
  }
</style>
