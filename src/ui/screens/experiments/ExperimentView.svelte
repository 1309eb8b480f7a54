<script lang="ts">
  import { paced, Query } from '../../../app/query.svelte.ts';
  import type { Dataset } from '../../../datasets/dataset.ts';
  import type { Experiment, ExperimentSet } from '../../../experiments/experiment.ts';
  import { timeLeft } from '../../../experiments/progress.ts';
  import { tasksOf } from '../../../experiments/results.ts';
  import { storedSnapshotIds } from '../../../store/commits.ts';
  import { formatCount } from '../../../text/format.ts';
  import type { Task } from '../../../trace/task.ts';
  import DeleteExperiment from '../../components/experiments/DeleteExperiment.svelte';
  import ExperimentProgress from '../../components/experiments/ExperimentProgress.svelte';
  import Panel from '../../components/Panel.svelte';
  import DatasetSnapshots from '../../components/snapshots/DatasetSnapshots.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Experiments } from '../../shell/experiments.svelte.ts';
  import { ExperimentColumn } from './column.svelte.ts';
  import ExportResults from './ExportResults.svelte';
  import HandIn from './HandIn.svelte';
  import Misses from './Misses.svelte';
  import RunGrid from './RunGrid.svelte';
  import ScoreTable from './ScoreTable.svelte';
  import ShareSetup from './ShareSetup.svelte';

  interface Props {
    experiments: Experiments;
    experiment: Experiment;
    sets: ExperimentSet[];
    dataset: Dataset;
  }

  const { experiments, experiment, sets, dataset }: Props = $props();
  const { router } = getApp();
  const { id, name, taskCount, repeats, sample } = $derived(experiment);

  const labels = $derived(new Map(dataset.labels.map((label) => [label.instance_id, label])));
  const columns = $derived(sets.map((set) => new ExperimentColumn(set, labels)));
  const tasks = $derived(tasksOf(sets[0] ?? {}, dataset.tasks));
  const querySnapshots = (tasks: readonly Task[]) => new Query(() => storedSnapshotIds(tasks), paced);
  const snapshotQuery = $derived(querySnapshots(tasks));
  const snapshots = $derived(snapshotQuery.result);

  const runsEach = $derived(taskCount * repeats);
  const total = $derived(runsEach * columns.length);
  const done = $derived(columns.reduce((sum, { finishedCount }) => sum + finishedCount, 0));
  const failed = $derived(columns.reduce((sum, { failedCount }) => sum + failedCount, 0));
  const left = $derived(
    timeLeft(columns.map(({ wallMs, results }) => ({ wallMs, left: runsEach - results.length }))),
  );
  const running = $derived(experiments.whereRunning(id));
  const isFinished = $derived(done >= total);
</script>

<header class="hstack wrap">
  <div class="title">
    <h2 class="headline">{name}</h2>
    <p class="hint">
      {dataset.name} · {formatCount(columns.length, 'explorer')} × {formatCount(taskCount, 'task')} ×
      {formatCount(repeats, 'repeat')}{sample ? ` · sampled with seed ${sample.seed}` : ''}
    </p>
  </div>
  <div class="actions hstack wrap">
    <a class="button" href={router.hrefTo('compare', { dataset: dataset.id })}>Compare</a>
    <ExportResults {columns} {dataset} />
    <HandIn {dataset} {tasks} {columns} {runsEach} isRunning={running !== undefined} />
    <ShareSetup design={{ name, dataset, sample, repeats, setups: sets }} />
    <DeleteExperiment {experiment} {done} disabled={running !== undefined} />
  </div>
</header>

{#if columns.every(({ isLoaded }) => isLoaded)}
  <ExperimentProgress {experiments} {id} {sets} {done} {failed} {total} {left} />

  {#if snapshots && snapshots.size < tasks.length && !isFinished}
    <Panel title="Missing snapshots" scrolls={false}><DatasetSnapshots {dataset} tasks={[...tasks]} /></Panel>
  {/if}
  <ScoreTable {columns} {runsEach} {dataset} />
  {#if dataset.labels.length > 0 && done > 0}<Misses {columns} {dataset} />{/if}
  <RunGrid
    {columns}
    {tasks}
    {repeats}
    datasetId={dataset.id}
    {snapshots}
    underWay={running && experiment.claim?.run}
  />
{/if}

<style>
  .title {
    flex: 1 1 16rem;
  }
</style>
