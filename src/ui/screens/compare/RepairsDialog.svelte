<script lang="ts">
  import type { ListedSet } from '../../../app/compare/listed-sets.ts';
  import { Job } from '../../../app/job.svelte.ts';
  import { readRepairs } from '../../../datasets/repairs.ts';
  import { RESOLVED } from '../../../scoring/metrics.ts';
  import { loadResults, saveRepairs } from '../../../store/results.ts';
  import { decodeText } from '../../../text/decode.ts';
  import { formatCount, formatNumber } from '../../../text/format.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import FileButton from '../../components/FileButton.svelte';
  import JobNotice from '../../components/JobNotice.svelte';
  import { checkNumbers } from '../../components/NumberInput.svelte';

  let { compare, open = $bindable() }: { compare: Compare; open: boolean } = $props();
  const sets = $derived(compare.dataset?.sets.filter(({ runCount }) => runCount > 0) ?? []);
  const job = new Job();
  let price = $state<number | null>(null);

  function add({ id, name }: ListedSet, picked: File[]) {
    if (!checkNumbers()) return;
    const files = picked.map((file) => ({
      name: file.name,
      text: async () => decodeText(new Uint8Array(await file.arrayBuffer())) ?? '',
    }));
    void job.run('Reading the report', async () => {
      const answered = new Set((await loadResults(id)).map(({ taskId }) => taskId));
      const repairs = (await readRepairs(files, price ?? undefined)).filter(({ instance_id }) =>
        answered.has(instance_id),
      );
      if (repairs.length === 0) throw new Error(`The report has none of the tasks of ${name}.`);
      await saveRepairs(id, repairs);
      compare.choose({ metric: RESOLVED.key, cost: 'price', tab: 'plot' });
      return { message: `Added the report for ${name}.` };
    });
  }
</script>

<Dialog title="What a repairer resolved" bind:open>
  <p>
    Export an explorer's rankings on Experiments, run a repairer on them, and have SWE-bench test its patches.
    Then add SWE-bench's report here, to plot what was resolved against the price of the whole pipeline.
  </p>
  <label class="field">
    The repairer's mean price for one task, in US dollars
    <input type="number" min="0" step="any" bind:value={price} />
    <span class="hint">
      Not needed for a folder that also holds mini-swe-agent's trajectories, which have prices.
    </span>
  </label>
  {#each sets as set (set.id)}
    {const { name, repairs } = $derived(set)}
    <div class="hstack wrap" role="group" aria-label={name}>
      <strong>{name}</strong>
      {#if repairs}
        <span class="hint">
          {formatNumber(repairs.filter(({ resolved }) => resolved).length)} of {formatCount(
            repairs.length,
            'task',
          )} resolved
        </span>
        <button class="button quiet small" onclick={() => saveRepairs(set.id, undefined)}>Remove</button>
      {/if}
      <FileButton
        text="Choose a report"
        look="small"
        takes="files"
        accept=".json"
        onpick={(files) => add(set, files)}
      />
      <FileButton text="Choose a folder" look="small" takes="folder" onpick={(files) => add(set, files)} />
    </div>
  {/each}
  <JobNotice {job} />
</Dialog>

<style>
  strong {
    margin-right: auto;
    overflow-wrap: anywhere;
  }
</style>
