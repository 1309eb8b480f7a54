<script lang="ts">
  import type { SetTask } from '../../../app/task-sets.svelte.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Dialog from '../Dialog.svelte';
  import Icon from '../Icon.svelte';
  import TaskList from './TaskList.svelte';

  /** Without the button for the user's own code. */
  let { isCompact = false }: { isCompact?: boolean } = $props();
  const { openTask } = getApp();
  let open = $state(false);

  const { task } = $derived(openTask);
  /** Without the `owner__` of a benchmark's ids, which would push the number out of sight. */
  const name = $derived(openTask.taskName?.replace(/^.+?__(?=.)/, ''));
  const tasks = $derived(task?.set.tasks ?? []);
  const place = $derived(task ? tasks.indexOf(task) : -1);

  function choose(chosen: SetTask | undefined) {
    open = false;
    if (chosen) openTask.showTask(chosen.view);
  }

  const step = (by: number) => choose(tasks.at((place + by) % tasks.length));
</script>

<div class="picker">
  <button
    class="button current"
    title={openTask.taskName}
    aria-haspopup="dialog"
    onclick={() => (open = true)}
  >
    <span class="hint">Task</span>
    <span class="name">{name ?? 'Your own'}</span>
    {#if task?.set.dataset.isShipped}<span class="hint">{place + 1} of {tasks.length}</span>{/if}
    <Icon name="down" />
  </button>
  {#if task}
    <button class="button quiet" aria-label="Previous task" onclick={() => step(-1)}>
      <Icon name="left" />
    </button>
    <button class="button quiet" aria-label="Next task" onclick={() => step(1)}><Icon name="right" /></button>
  {/if}
  {#if task && !isCompact}
    <button
      class="button quiet"
      aria-label="Use your own code"
      title="Use your own code"
      onclick={() => openTask.showOwnTask()}
    >
      <Icon name="folder" />{#if task.set.dataset.isShipped}<span class="own">Own code</span>{/if}
    </button>
  {/if}
</div>

<Dialog title="Choose a task" width="50rem" bind:open>
  <TaskList current={task} onchoose={choose} />
</Dialog>

<style>
  .picker {
    display: flex;
    gap: 0.125rem;
    max-width: 100%;
  }

  .current {
    min-width: 15.5rem;
    max-width: 21rem;
  }

  .name {
    margin-right: auto;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
  }

  .quiet {
    padding: 0 0.55rem;
  }

  @media (width < 40rem) {
    .picker,
    .current {
      flex-grow: 1;
      min-width: 0;
    }

    .own {
      display: none;
    }
  }
</style>
