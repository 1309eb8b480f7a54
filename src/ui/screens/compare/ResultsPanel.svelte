<script lang="ts">
  import { COST_KEYS, COSTS } from '../../../scoring/costs.ts';
  import { meaningAt } from '../../../scoring/metrics.ts';
  import { notesAbout } from '../../../scoring/notes.ts';
  import { describeScope } from '../../../scoring/tables.ts';
  import Choice from '../../components/Choice.svelte';
  import type { Compare, Shown } from '../../components/compare/compare.svelte.ts';
  import Notes from '../../components/compare/Notes.svelte';
  import ReferenceTable from '../../components/compare/ReferenceTable.svelte';
  import { figureOf } from '../../components/figure/figure.ts';
  import FigureView from '../../components/figure/FigureView.svelte';
  import EscalateView from './EscalateView.svelte';
  import EscalationPanel from './EscalationPanel.svelte';
  import PairChoice from './PairChoice.svelte';
  import PricesDialog from './PricesDialog.svelte';
  import TaskGrid from './TaskGrid.svelte';

  let { compare, shown }: { compare: Compare; shown: Shown } = $props();
  const { comparison, question, title } = $derived(shown);
  const { tab, cost } = $derived(compare.choices);
  const figure = $derived(figureOf(comparison, question, title));
  const meaning = $derived(
    `${question.metric.label}: ${meaningAt(comparison.view.level ?? 'file', question.metric)}`,
  );
  const notes = $derived(
    notesAbout(
      comparison,
      tab === 'escalate' ? 'price' : tab !== 'tasks' && question.cost,
      tab === 'table' && 'repositories',
    ),
  );
  let isPricing = $state(false);
</script>

<section class="card" aria-label="Comparison" aria-busy={compare.reports.progress !== undefined}>
  <header class="hstack wrap">
    <Choice
      bare
      label="Metric"
      options={compare.metrics.map(({ key, label }) => ({ value: key, text: label }))}
      value={compare.metric.key}
      onchange={(metric) => compare.choose({ metric })}
    />
    {#if tab === 'escalate'}
      {#if compare.report?.pair}<PairChoice {compare} />{/if}
    {:else if tab !== 'tasks'}
      <span class="hint" aria-hidden="true">against</span>
      <Choice
        bare
        label="Cost"
        options={COST_KEYS.map((key) => ({ value: key, text: COSTS[key].label }))}
        value={cost}
        onchange={(cost) => compare.choose({ cost })}
      />
      {#if cost === 'price' && !compare.dataset?.isPublished}
        <button class="button small" onclick={() => (isPricing = true)}>Edit prices</button>
      {/if}
    {/if}
    <p class="hint scope">{describeScope(comparison)}</p>
  </header>

  {#if tab === 'escalate'}
    <EscalateView {compare} />
  {:else if tab === 'table'}
    <ReferenceTable {shown} />
  {:else if tab === 'tasks'}
    <TaskGrid {compare} {shown} />
  {:else}
    <div class="plot"><FigureView {figure} /></div>
  {/if}

  {#if tab !== 'escalate' && !compare.withRepairs}<div class="escalation">
      <EscalationPanel {compare} />
    </div>{/if}

  <footer class="hint">
    <p>
      {#if tab === 'escalate'}{compare.escalating?.figure.legend}
      {:else if tab === 'plot'}{figure.legend}
      {:else if tab === 'table'}
        {meaning} Difference is in points, and retention is the explorer ÷ the reference.
        {#if comparison.standings.some(({ costs }) => costs[question.cost])}
          {COSTS[question.cost].label}: {COSTS[question.cost].meaning}
        {/if}
      {:else}{meaning} Open a task to see two explorers side by side.{/if}
    </p>
    <Notes {notes} />
  </footer>
</section>

<PricesDialog {compare} bind:open={isPricing} />

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    overflow: auto;
  }

  header {
    gap: 0.4rem 0.5rem;
    padding: 0.6rem 0.875rem 0.5rem;
  }

  .scope {
    margin-left: auto;
  }

  .plot {
    display: flex;
    flex: 1;
    padding: 0 0.625rem 0.4rem 0.25rem;
  }

  .escalation:has(:global(section)) {
    padding: 0.4rem 0.875rem;
    border-top: 1px solid var(--line);
  }

  footer {
    padding: 0.45rem 0.875rem;
    border-top: 1px solid var(--line);
  }
</style>
