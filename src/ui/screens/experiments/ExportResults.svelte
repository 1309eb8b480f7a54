<script lang="ts">
  import { Job } from '../../../app/job.svelte.ts';
  import { saveFile } from '../../../app/save-file.ts';
  import type { Dataset } from '../../../datasets/dataset.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Icon from '../../components/Icon.svelte';
  import JobNotice from '../../components/JobNotice.svelte';
  import type { ExperimentColumn } from './column.svelte.ts';
  import { RESULT_FILES } from './export-results.ts';
  import ExportHandoff from './ExportHandoff.svelte';
  import ExportTraining from './ExportTraining.svelte';

  const KINDS = ['predictions', 'traces', 'atif', 'locagent'] as const;

  const { columns, dataset }: { columns: ExperimentColumn[]; dataset: Dataset } = $props();
  const teachers = $derived(columns.filter(({ set }) => set.model));
  let open = $state(false);
  const job = new Job();

  function save({ set, results }: ExperimentColumn, kind: (typeof KINDS)[number]) {
    void job.run('Gathering the runs', async (controls) => {
      const name = `${set.name.replace(/[^\w.]+/g, '-')}.${kind}.jsonl`;
      saveFile(name, await RESULT_FILES[kind](results, controls));
      return { message: `Saved ${name}.` };
    });
  }
</script>

<button class="button" aria-haspopup="dialog" onclick={() => (open = true)}>
  <Icon name="download" />Export
</button>

<Dialog title="Export the finished runs" bind:open>
  <p class="hint">
    The first two are the files that <code>dowser run</code> writes. Predictions are all that scoring needs; traces
    hold every step, and say which model and settings made them. ATIF is the traces in Harbor's format, and LocAgent
    the predictions in its shape.
  </p>
  {#each columns as column (column.set.id)}
    <div class="hstack wrap" role="group" aria-label={column.set.name}>
      <code>{column.set.name}</code>
      {#each KINDS as kind (kind)}
        <button
          class="button small"
          disabled={column.results.length === 0}
          onclick={() => save(column, kind)}
        >
          {kind}.jsonl
        </button>
      {/each}
    </div>
  {/each}
  {#if !dataset.isShipped}<ExportHandoff {columns} {dataset} />{/if}
  {#if teachers.length > 0}<ExportTraining {teachers} {dataset} {job} />{/if}
  <JobNotice {job} />
</Dialog>

<style>
  div code {
    flex: 1 1 8rem;
    overflow-wrap: anywhere;
  }
</style>
