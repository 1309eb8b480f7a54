<script lang="ts">
  import { taskOfRun } from '../../../app/task-sets.svelte.ts';
  import type { Label } from '../../../datasets/manifests.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import type { StepLinks } from './call-text.ts';
  import IssueAndFix from './IssueAndFix.svelte';
  import { sideOf } from './side.ts';
  import SideColumn from './SideColumn.svelte';

  interface Props {
    left: Trace;
    /** Without it, `left` stands alone. */
    right?: Trace;
    /** Without it there is no score, and no file is marked as changed. */
    label?: Label;
    /** By default, the explorers' names. */
    names?: string[];
    /** Given if the task's repository is open. */
    links?: StepLinks;
    isRightRunning?: boolean;
  }

  let { left, right, label, names, links = {}, isRightRunning }: Props = $props();
  const first = $derived(sideOf(left, label, names?.[0]));
  const second = $derived(right && sideOf(right, label, names?.[1], isRightRunning));
  const task = $derived(taskOfRun(left.spec));
  const issue = $derived('issue' in left.spec.task ? left.spec.task.issue : task?.issue);
</script>

<!-- Two runs of one task. It is as tall as its contents, so the parent does the scrolling. -->
<div class="frame vstack">
  {#if issue !== undefined}<IssueAndFix {issue} {task} label={first.report.label} />{/if}
  <div class="sides">
    {#key left.id}<SideColumn side={first} other={second} {links} />{/key}
    {#if second}{#key second.trace.id}<SideColumn side={second} other={first} {links} />{/key}{/if}
  </div>
</div>

<style>
  .frame {
    container-type: inline-size;
  }

  .sides {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 0.625rem;
  }

  @container (width < 42rem) {
    .sides {
      grid-auto-flow: row;
    }
  }
</style>
