<script lang="ts">
  import { saveFile } from '../../../app/save-file.ts';
  import type { Dataset } from '../../../datasets/dataset.ts';
  import { toJsonLines } from '../../../datasets/json-lines.ts';
  import { GATE_KEYS, GATES, type GateKey } from '../../../scoring/gates.ts';
  import { REPAIRERS, rowsFor, type Repairer } from '../../../share/repairers.ts';
  import Segmented from '../../components/Segmented.svelte';
  import type { ExperimentColumn } from './column.svelte.ts';

  const GATE_OPTIONS = GATE_KEYS.map((value) => ({ value, text: GATES[value].label }));

  let { columns, dataset }: { columns: ExperimentColumn[]; dataset: Dataset } = $props();
  let gate = $state<GateKey>('soft');

  function save({ set, results }: ExperimentColumn, repairer: Repairer) {
    const issues = new Map(dataset.tasks.map((task) => [task.instance_id, task.problem_statement]));
    const runs = results.map(({ taskId, prediction }) => ({
      prediction,
      explorer: set.explorer,
      issue: issues.get(taskId),
    }));
    const name = `${set.name.replace(/[^\w.]+/g, '-')}.${repairer}.${gate}.jsonl`;
    saveFile(name, new Blob([toJsonLines(rowsFor(repairer, runs, { gate }))], { type: 'application/jsonl' }));
  }
</script>

<details>
  <summary>For a repairer</summary>
  <div class="vstack tight">
    <Segmented
      label="Gate"
      small
      options={GATE_OPTIONS}
      value={gate}
      onchange={(chosen) => (gate = chosen)}
    />
    <p class="hint">{GATES[gate].meaning}</p>
    {#each columns as column (column.set.id)}
      <div class="hstack wrap">
        <code>{column.set.name}</code>
        {#each REPAIRERS as repairer (repairer)}
          <button
            class="button small"
            disabled={column.results.length === 0}
            onclick={() => save(column, repairer)}
          >
            {repairer}
          </button>
        {/each}
      </div>
    {/each}
  </div>
</details>
