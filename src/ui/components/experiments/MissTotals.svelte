<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import type { Dataset } from '../../../datasets/dataset.ts';
  import { hasFailed, type Result } from '../../../experiments/results.ts';
  import { FATES, fatesIn, fatesInAnswer, type Fate } from '../../../scoring/misses.ts';
  import { answerOf } from '../../../scoring/score.ts';
  import { SLICINGS } from '../../../scoring/slices.ts';
  import { loadTrace, readingProblem } from '../../../store/runs.ts';
  import { groups } from '../../../text/groups.ts';
  import Choice from '../Choice.svelte';

  const TRACES_AT_A_TIME = 100;

  let { dataset, results }: { dataset: Dataset; results: readonly Result[] } = $props();
  let slicing = $state.raw(SLICINGS[0]);
  let problem = $state<string>();

  const tasks = $derived(new Map(dataset.tasks.map((task) => [task.instance_id, task])));
  const labels = $derived(new Map(dataset.labels.map((label) => [label.instance_id, label])));
  const runs = $derived(
    results.flatMap((result) => {
      const [task, label] = [tasks.get(result.taskId), labels.get(result.taskId)];
      return task && label && !hasFailed(result) ? { result, task, label } : [];
    }),
  );

  /** By run, so that each trace is read once while an experiment goes on. */
  const traced = new SvelteMap<string, Fate | undefined>();
  const unread = $derived(runs.filter(({ result: { runId } }) => runId !== undefined && !traced.has(runId)));
  $effect(() => {
    const reading = unread.slice(0, TRACES_AT_A_TIME).map(async ({ result: { runId = '' }, label }) => {
      const trace = await loadTrace(runId);
      return [runId, trace && fatesIn(trace.events, label.gold_files)[0]?.fate] as const;
    });
    Promise.all(reading).then(
      (read) => read.forEach(([runId, fate]) => traced.set(runId, fate)),
      (error: unknown) => (problem = readingProblem(error)),
    );
  });

  /** The last whole tally stays on show while new traces are read. */
  let ended = $state.raw<((typeof runs)[number] & { fate: Fate })[]>();
  $effect(() => {
    if (unread.length > 0) return;
    ended = runs.flatMap((run) => {
      const { runId = '', prediction } = run.result;
      const fate =
        traced.get(runId) ?? fatesInAnswer(answerOf(prediction, 'file'), run.label.gold_files)[0]?.fate;
      return fate ? { ...run, fate } : [];
    });
  });

  const fates = $derived(
    (Object.keys(FATES) as Fate[]).filter((one) => ended?.some(({ fate }) => fate === one)),
  );
  const rows = $derived.by(() => {
    const all = (ended ?? []).map(({ task, label, fate }) => ({
      slice: slicing?.of(task, label) ?? '',
      fate,
    }));
    const slices = groups(all, ({ slice }) => slice).map((group) => ({ name: group[0].slice, group }));
    return [{ name: 'All', group: all }, ...slices.sort((a, b) => a.name.localeCompare(b.name))];
  });
</script>

<div class="vstack tight">
  <Choice
    label="Slice by"
    options={SLICINGS.map(({ name }) => ({ value: name, text: name }))}
    value={slicing?.name}
    onchange={(chosen) => (slicing = SLICINGS.find(({ name }) => name === chosen))}
  />
  {#if problem}
    <p class="notice danger" role="alert">{problem}</p>
  {:else if !ended}
    <progress aria-label="Reading the traces"></progress>
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="scroller" role="group" aria-label="Causes" tabindex="0">
      <table>
        <thead>
          <tr class="hint">
            <th>Tasks</th>
            <th>Runs</th>
            {#each fates as fate (fate)}<th>{FATES[fate]}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as { name, group }, at (at)}
            <tr>
              <th scope="row">{name}</th>
              <td>{group.length}</td>
              {#each fates as fate (fate)}
                {const count = $derived(group.filter((run) => run.fate === fate).length)}
                <td class={['count', fate]} style:--share="{(100 * count) / group.length}%">
                  {count || '–'}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <p class="hint">Each run counts once, by the changed file that got furthest.</p>
  {/if}
</div>

<style>
  .scroller {
    overflow-x: auto;
  }

  table {
    border-spacing: 0.25rem 0.125rem;
    font-size: var(--text-small);
  }

  th,
  td {
    padding: 0.1rem 0.4rem;
    font-weight: 400;
    text-align: end;
  }

  th:first-child {
    padding-left: 0;
    text-align: start;
  }

  tbody tr:first-child > * {
    font-weight: 650;
  }

  .count {
    --bar: var(--danger-soft);
    background: linear-gradient(to left, var(--bar) var(--share), transparent 0);
  }

  .first {
    --bar: var(--gold-soft);
  }
</style>
