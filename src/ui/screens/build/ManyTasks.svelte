<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { taskSets } from '../../../app/task-sets.svelte.ts';
  import Choice from '../../components/Choice.svelte';
  import MissTotals from '../../components/experiments/MissTotals.svelte';
  import Panel from '../../components/Panel.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import DatasetSnapshots from '../../components/snapshots/DatasetSnapshots.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';
  import Gap from './Gap.svelte';
  import PartCard from './PartCard.svelte';
  import PracticeTasks from './PracticeTasks.svelte';
  import Versions from './Versions.svelte';

  const DETAILS = ['Tasks', 'Why it missed', 'Versions'].map((value) => ({ value }));

  let { build }: { build: Build } = $props();
  const { router } = getApp();
  const { dataset, ready, current, rival, experiments } = $derived(build);
  const practice = $derived(build.match(current, 'practice'));
  const exam = $derived(build.match(current, 'exam'));
  const { stop } = $derived(experiments.runner);
  const isOurs = $derived([current, rival].some((version) => version?.experiment.id === stop?.id));
  const problem = $derived(experiments.refusal ?? (isOurs ? stop?.reason : undefined));
  let detail = $state('Tasks');

  function chooseDataset(id: string) {
    const { view } = taskSets().find((set) => set.dataset.id === id)?.tasks[0] ?? {};
    router.show('build', { ...view, explorer: router.view.explorer, pane: 'scores' });
  }
</script>

<Panel title="Against scout">
  {#snippet aside()}
    {const options = $derived(taskSets().map(({ dataset: { id, name } }) => ({ value: id, text: name })))}
    <Choice label="Dataset" bare {options} value={dataset.id} onchange={chooseDataset} />
    {#if current && rival}
      <a
        class="button small"
        href={hrefOf('experiments', { dataset: dataset.id, experiment: current.experiment.id })}
      >
        Hand in
      </a>
      <a class="button small" href={hrefOf('compare', { dataset: dataset.id, reference: rival.set.id })}>
        Compare
      </a>
    {/if}
  {/snippet}

  <div class="vstack">
    {#if dataset.labels.length === 0}
      <p class="notice">This dataset has no labels, so nothing can be scored on it.</p>
    {:else}
      <div class="parts">
        <PartCard {build} part="practice" match={practice} />
        <PartCard {build} part="exam" match={exam} />
      </div>
      {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
      {#if practice && exam && !build.running}<Gap {practice} {exam} />{/if}
      {#if ready.practice.length + ready.exam.length < dataset.tasks.length}
        <details open={ready.practice.length === 0}>
          <summary class="hint">Tasks with no snapshot are left out</summary>
          <DatasetSnapshots {dataset} />
        </details>
      {/if}

      {#if build.versions.length > 0}
        <div>
          <Segmented
            label="Show"
            small
            options={DETAILS}
            value={detail}
            onchange={(chosen) => (detail = chosen)}
          />
        </div>
        {#if detail === 'Versions' || !practice}
          <Versions {build} />
        {:else if detail === 'Tasks'}
          <PracticeTasks {build} {practice} />
        {:else}
          {#key current?.set.id}<MissTotals
              {dataset}
              results={practice.tasks.map(({ result }) => result)}
            />{/key}
        {/if}
      {/if}
    {/if}
  </div>
  {#snippet footer()}
    A task scores 100 with a changed file first, 50 with one second, 33 with one third, and so on. The mean is
    called MRR.
  {/snippet}
</Panel>

<style>
  .parts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr));
    gap: 0.625rem;
  }
</style>
