<script lang="ts">
  import type { Dataset } from '../../../datasets/dataset.ts';
  import Choice from '../../components/Choice.svelte';
  import MissTotals from '../../components/experiments/MissTotals.svelte';
  import type { ExperimentColumn } from './column.svelte.ts';

  let { columns, dataset }: { columns: ExperimentColumn[]; dataset: Dataset } = $props();
  let open = $state(false);
  let chosen = $state<string>();
  const column = $derived(columns.find(({ set }) => set.id === chosen) ?? columns[0]);
  const options = $derived(columns.map(({ set }) => ({ value: set.id, text: set.name })));
</script>

<!-- Folded, since it reads every trace. -->
<details class="card" bind:open>
  <summary class="eyebrow">Why it missed</summary>
  {#if open && column}
    <div class="vstack tight">
      {#if options.length > 1}
        <Choice label="Explorer" {options} value={column.set.id} onchange={(id) => (chosen = id)} />
      {/if}
      {#key column.set.id}<MissTotals {dataset} results={column.results} />{/key}
    </div>
  {/if}
</details>

<style>
  details {
    padding: 0.6rem 0.875rem;
  }

  div {
    margin-top: 0.5rem;
  }
</style>
