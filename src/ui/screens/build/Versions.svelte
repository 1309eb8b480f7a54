<script lang="ts">
  import type { Part } from '../../../datasets/task-groups.ts';
  import { formatPoints } from '../../../scoring/wording.ts';
  import { deleteExperiment } from '../../../store/experiments.ts';
  import type { Version } from '../../../store/versions.ts';
  import { formatCount } from '../../../text/format.ts';
  import DeleteButton from '../../components/DeleteButton.svelte';
  import type { Build } from './build.svelte.ts';

  let { build }: { build: Build } = $props();

  function scoreOn(version: Version, part: Part): string {
    const match = build.match(version, part);
    if (!match) return '–';
    const isPartial = match.tasks.length < build.ready[part].length;
    return (
      formatPoints(match.own.metrics.mrr ?? 0) +
      (isPartial ? ` on ${formatCount(match.tasks.length, 'task')}` : '')
    );
  }

  function goBackTo({ set, experiment }: Version) {
    const isKept = build.current !== undefined;
    if (
      isKept ||
      confirm(`Go back to ${experiment.name}? What you have now was never run, so it is no version.`)
    )
      build.change(set.settings ?? {});
  }
</script>

<table aria-label="Versions">
  <thead>
    <tr class="hint"><th>Version</th><th>Practice</th><th>Exam</th><td></td></tr>
  </thead>
  <tbody>
    {#each build.versions.toReversed() as version (version.experiment.id)}
      {const { set, experiment } = $derived(version)}
      <tr>
        <th scope="row">{set.name}</th>
        <td>{scoreOn(version, 'practice')}</td>
        <td>{scoreOn(version, 'exam')}</td>
        <td class="hstack">
          {#if version === build.current}
            <span class="tag accent">as it is now</span>
          {:else if set.explorer === build.own?.explorer}
            <button class="button small" aria-label="Go back to {set.name}" onclick={() => goBackTo(version)}>
              Go back
            </button>
          {/if}
          <DeleteButton name={set.name} ondelete={() => deleteExperiment(experiment.id)}>
            <p>Its runs and its score go with it. What is in the editor stays.</p>
          </DeleteButton>
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    font-size: var(--text-small);
  }

  th {
    font-weight: 400;
    text-align: start;
  }

  .hstack {
    justify-content: end;
  }
</style>
