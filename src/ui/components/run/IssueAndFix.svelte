<script lang="ts">
  import { Repository } from '../../../app/repository/repository.svelte.ts';
  import type { SetTask } from '../../../app/task-sets.svelte.ts';
  import type { Label } from '../../../datasets/manifests.ts';
  import { splitIssue } from '../../../trace/task.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Markdown from '../Markdown.svelte';
  import TheFix from './TheFix.svelte';

  interface Props {
    issue: string;
    /** Its snapshot is opened to show the changed code, if this browser has it. */
    task?: SetTask;
    label?: Label;
  }

  let { issue, task, label }: Props = $props();
  const { router } = getApp();
  const { title, body } = $derived(splitIssue(issue));
  let open = $state(false);
  let repository = $state.raw<Repository>();
  const snapshot = $derived(open && label ? task?.set.snapshotOf(task) : undefined);

  $effect(() => {
    if (snapshot === undefined) return;
    const opened = (repository = new Repository(snapshot, { storesNothing: router.screen === 'link' }));
    return () => {
      opened.close();
      repository = undefined;
    };
  });
</script>

<details class="card" bind:open>
  <summary>
    <strong>{title.slice(0, 200)}</strong> <span class="hint">The issue{label && ' and the fix'}</span>
  </summary>
  {#if open}
    <div class="both folds">
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="issue" role="group" aria-label="The issue" tabindex="0"><Markdown source={body} /></div>
      {#if label}<TheFix {label} {repository} />{/if}
    </div>
  {/if}
</details>

<style>
  details {
    padding: 0.5rem 0.875rem;
    overflow-wrap: anywhere;
  }

  .both {
    display: grid;
    grid: auto / auto-flow minmax(0, 1fr);
    gap: 1rem;
    align-items: start;
    margin-block: 0.5rem;

    @media (width < 60rem) {
      grid-auto-flow: row;
    }
  }

  .issue {
    max-height: 24rem;
    overflow: auto;
  }
</style>
