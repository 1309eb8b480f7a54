<script lang="ts">
  import type { Dataset } from '../../../datasets/dataset.ts';
  import { codeIn } from '../../../explorers/scripts/script.ts';
  import type { SharedComparison } from '../../../share/shared-comparison.ts';
  import { formatCount } from '../../../text/format.ts';
  import type { Task } from '../../../trace/task.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Offer from '../../components/share/Offer.svelte';
  import Toggles from '../../components/Toggles.svelte';
  import type { ExperimentColumn } from './column.svelte.ts';

  interface Props {
    dataset: Dataset;
    tasks: readonly Task[];
    columns: ExperimentColumn[];
    runsEach: number;
    /** While the experiment runs, what would be handed in changes under the sender's hands. */
    isRunning: boolean;
  }

  let { dataset, tasks, columns, runsEach, isRunning }: Props = $props();
  let open = $state(false);
  let unticked = $state.raw<string[]>([]);
  const begun = $derived(columns.filter(({ results }) => results.length > 0));
  const names = $derived(begun.map(({ set }) => set.name));
  const chosen = $derived(begun.filter(({ set }) => !unticked.includes(set.name)));
  const unfinished = $derived(chosen.reduce((sum, { results }) => sum + runsEach - results.length, 0));

  const make = (): SharedComparison => ({
    kind: 'comparison',
    title: dataset.name,
    dataset: dataset.id,
    choices: {},
    taskIds: tasks.map(({ instance_id }) => instance_id),
    sets: chosen.map(({ set: { id, name, explorer, model, settings }, results }) => {
      const predictions = results.map(({ prediction }) => prediction);
      const prompt = typeof settings?.prompt === 'string' ? settings.prompt : undefined;
      return { id, name, explorer, model, prompt, code: codeIn(settings), predictions };
    }),
  });
</script>

<button
  class="button"
  aria-haspopup="dialog"
  disabled={isRunning || begun.length === 0}
  onclick={() => (open = true)}
>
  Hand in
</button>

<Dialog title="Hand in these results" width="38rem" bind:open>
  <Offer {make} name={dataset.name} isSignable canPoint={false}>
    <p>
      Send your lecturer the file or the link, which they can collect whatever site it is to. It holds your
      answers, their time and tokens, and any prompt or script that you wrote. Dowser itself sends nothing.
    </p>
    {#if begun.length > 1}
      <Toggles
        label="Explorers to hand in"
        options={names}
        chosen={chosen.map(({ set }) => set.name)}
        onchange={(ticked) => (unticked = names.filter((name) => !ticked.includes(name)))}
      />
    {/if}
    {#if unfinished > 0}
      <p class="notice danger">
        It lacks {formatCount(unfinished, 'run')}. A task with no answer counts as an error, so finish first
        if you can.
      </p>
    {/if}
  </Offer>
</Dialog>
