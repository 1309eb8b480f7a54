<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { OwnExplorer } from '../../../experiments/own-explorer.ts';
  import { isDialogOpen } from '../../components/dialogs.ts';
  import OwnExplorerActions from '../../components/explorers/OwnExplorerActions.svelte';
  import Icon from '../../components/Icon.svelte';
  import ModelPickers from '../../components/models/ModelPickers.svelte';
  import TaskPicker from '../../components/task/TaskPicker.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { startRun } from '../../shell/start-run.ts';
  import type { Build } from './build.svelte.ts';

  interface Props {
    build: Build;
    own: OwnExplorer;
    runsOneTask: boolean;
    children: Snippet;
  }

  let { build, own, runsOneTask, children }: Props = $props();
  const app = getApp();
  const { router } = app;
  const { isBusy } = $derived(app);

  function runOnShortcut(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || isDialogOpen()) return;
    event.preventDefault();
    if (runsOneTask) startRun(app);
    else build.run('practice');
  }
</script>

<svelte:window onkeydown={runOnShortcut} />

<div class="hstack wrap">
  <a
    class="button quiet"
    href={router.hrefTo('build', { explorer: undefined, run: undefined, pane: undefined })}
  >
    <Icon name="left" />Templates
  </a>
  <h2 class="ellipsis">{own.name}</h2>
  <div class="actions hstack"><OwnExplorerActions choice={build.choice} {own} /></div>
  <ModelPickers explorer={build.choice.explorer} disabled={isBusy || build.experiments.isModelInUse} />
  {@render children()}
  {#if runsOneTask}
    <div><TaskPicker isCompact /></div>
    <button
      class={['button run', { primary: !isBusy }]}
      title={isBusy ? undefined : 'Ctrl+Enter'}
      onclick={({ detail: clicks }) => clicks < 2 && (isBusy ? app.cancelRun() : startRun(app))}
    >
      <Icon name={isBusy ? 'stop' : 'play'} />{isBusy ? 'Cancel' : 'Run'}
    </button>
  {/if}
</div>

<style>
  h2 {
    max-width: 14rem;
    font-size: var(--text-title);
    font-weight: 620;
  }

  .actions {
    gap: 0;
    margin-right: auto;
  }

  .run {
    width: 6.5rem;
  }
</style>
