<script lang="ts">
  import { openDataset } from '../../../app/datasets.ts';
  import { paced, Query } from '../../../app/query.svelte.ts';
  import { hrefOfExperiment } from '../../../app/route.ts';
  import { STARTER_ID } from '../../../datasets/starter.ts';
  import { publishedWithId } from '../../../experiments/published/sources.ts';
  import { loadExperiment, loadExperimentSets } from '../../../store/experiments.ts';
  import Panel from '../../components/Panel.svelte';
  import ImportResults from '../../components/results/ImportResults.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { Experiments } from '../../shell/experiments.svelte.ts';
  import ExperimentList from './ExperimentList.svelte';
  import ExperimentView from './ExperimentView.svelte';
  import NewExperiment from './NewExperiment.svelte';

  const app = getApp();
  const { router } = app;
  const experiments = app.keep(Experiments);

  const id = $derived(router.view.experiment);
  const stored = $derived(id === undefined ? undefined : queryExperiment(id));
  const experiment = $derived(stored?.experiment.result);
  const sets = $derived(stored?.sets.result);

  // Compare may have left a published benchmark in the view, which has no tasks to run.
  const named = $derived(publishedWithId(router.view.dataset) ? undefined : router.view.dataset);
  const datasetId = $derived(experiment?.datasetId ?? named ?? STARTER_ID);
  const datasetQuery = $derived(queryDataset(datasetId));
  const dataset = $derived(datasetQuery.result);
  const problem = $derived(experiments.refusal ?? experiments.storageProblem);

  function queryExperiment(id: string) {
    return {
      experiment: new Query(() => loadExperiment(id), paced),
      sets: new Query(() => loadExperimentSets(id), paced),
    };
  }

  function queryDataset(id: string) {
    return new Query(() => openDataset(id), paced);
  }

  $effect(() => experiments.watchOtherTabs());
  $effect(() => {
    if (experiment?.pairing) location.replace(hrefOfExperiment(experiment));
  });
</script>

<svelte:window onhashchange={() => (experiments.refusal = undefined)} />

{#snippet missing(what: string)}
  <p class="notice" role="alert">
    That {what} is not stored in this browser. <a href="#/experiments">Set up a new experiment</a>, or import
    a dataset in the <a href={router.hrefTo('library', { dataset: undefined })}>Library</a>.
  </p>
{/snippet}

<div class="screen folds">
  <div class="main vstack">
    {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
    {#if stored?.experiment.current && !experiment}
      {@render missing('experiment')}
    {:else if datasetQuery.current && !dataset}
      {@render missing('dataset')}
    {:else if dataset && !stored}
      <NewExperiment {experiments} {dataset} />
    {:else if dataset && experiment && sets}
      {#key experiment.id}<ExperimentView {experiments} {experiment} {sets} {dataset} />{/key}
    {/if}
  </div>

  <div class="side vstack">
    <ExperimentList {experiments} {datasetId} />
    {#if dataset}
      <Panel title="Results from elsewhere" scrolls={false}>
        {#key dataset.id}<ImportResults {dataset} />{/key}
        {#snippet footer()}
          They join {dataset.name}'s results on the
          <a href={router.hrefTo('compare', { dataset: dataset.id })}>Compare screen</a>.
        {/snippet}
      </Panel>
    {/if}
  </div>
</div>

<style>
  .screen {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 19rem;
    align-items: start;
    gap: 1rem;
    max-width: 80rem;
    margin: 0 auto;
    padding: 1.25rem 1rem;
  }
</style>
