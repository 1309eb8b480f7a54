<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { hrefOf } from '../../../app/route.ts';
  import { viewOf } from '../../../app/runs/run-report.ts';
  import { setWithId } from '../../../app/task-sets.svelte.ts';
  import { answererOf } from '../../../scoring/escalation.ts';
  import { readingProblem } from '../../../store/runs.ts';
  import Choice from '../../components/Choice.svelte';
  import type { Compare, Shown } from '../../components/compare/compare.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import IssueAndFix from '../../components/run/IssueAndFix.svelte';
  import SideBySide from '../../components/run/SideBySide.svelte';
  import SideRanking from './SideRanking.svelte';
  import { loadSide, type TaskSide } from './task-side.ts';

  let { compare, shown }: { compare: Compare; shown: Shown } = $props();
  const { labels, standings, reference, view, escalation } = $derived(shown.comparison);
  const { open, left, right } = $derived(compare.choices);
  const at = $derived(labels.findIndex(({ instance_id }) => instance_id === open));
  const label = $derived(labels[at]);
  const task = $derived(setWithId(compare.dataset?.id ?? '')?.task(open));
  const leftOne = $derived(standings.find(({ id }) => id === left) ?? reference);
  const pair = $derived([
    leftOne,
    standings.find(({ id }) => id === right) ?? standings.find(({ id }) => id !== leftOne.id) ?? leftOne,
  ]);
  const repeats = $derived(Math.max(...pair.map(({ repeats }) => repeats)));
  let repeat = $state(0);

  /** They stay while the next load, which happens with every result of a running experiment. */
  let sides = $state.raw<TaskSide[]>([]);
  let problem = $state<string>();
  const [first, second] = $derived(sides);
  const traces = $derived(sides.flatMap(({ trace }) => trace ?? []));

  $effect(() => {
    const ids = [...new Set(pair.map(({ id }) => answererOf(id, escalation, at, repeat)))];
    const sets = ids.flatMap((id) => compare.sets.find((set) => set.id === id) ?? []);
    const signal = getAbortSignal();
    Promise.all(label ? sets.map((set) => loadSide(set, label, repeat, view)) : []).then(
      (loaded) => signal.aborted || (sides = loaded),
      (error: unknown) => (problem = readingProblem(error)),
    );
  });

  const options = $derived(standings.map(({ id, name }) => ({ value: id, text: name })));
  const close = () => compare.choose({ open: undefined, left: undefined, right: undefined });
</script>

<Dialog title={open ?? ''} width="76rem" bind:open={() => label !== undefined, close}>
  <div class="choices">
    {#if options.length > 1}
      <Choice label="Left" {options} value={pair[0]?.id} onchange={(left) => compare.choose({ left })} />
      <Choice label="Right" {options} value={pair[1]?.id} onchange={(right) => compare.choose({ right })} />
    {/if}
    {#if repeats > 1}
      <Choice
        label="Repeat"
        options={Array.from({ length: repeats }, (_, at) => ({ value: String(at), text: String(at + 1) }))}
        value={String(Math.min(repeat, repeats - 1))}
        onchange={(chosen) => (repeat = Number(chosen))}
      />
    {/if}
  </div>
  {#if problem}<p class="notice danger" role="alert">{problem}</p>
  {:else if first?.trace && traces.length === sides.length}
    <SideBySide left={first.trace} right={second?.trace} {label} names={sides.map(({ name }) => name)} />
    <p class="hint">Each run is shown and scored whole, without the handoff's budget.</p>
    <div class="choices">
      {#each traces as trace, side (side)}
        <a href={hrefOf('explore', viewOf(trace.id, trace.spec, compare.dataset?.id))}>
          Open {sides[side]?.name} on Explore
        </a>
      {/each}
    </div>
  {:else if first}
    {#if task}<IssueAndFix issue={task.issue} {task} {label} />{/if}
    <div class="rankings">
      {#each sides as side (side)}<SideRanking {side} />{/each}
    </div>
    {#if compare.dataset?.isPublished}
      <p class="hint">Dowser ships only where the changed files ranked, and so has no names for them.</p>
    {:else if second}<p class="hint">Steps are shown where both have a trace.</p>{/if}
  {/if}
  {#if first && !second && options.length > 1}<p class="hint">Both sides are this one run.</p>{/if}
</Dialog>

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.25rem;
  }

  .rankings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.625rem;
  }
</style>
