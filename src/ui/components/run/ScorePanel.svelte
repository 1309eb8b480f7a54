<script lang="ts">
  import type { Level } from '../../../scoring/levels.ts';
  import { meaningAt, metricNamed, METRICS } from '../../../scoring/metrics.ts';
  import type { Score } from '../../../scoring/score.ts';
  import { formatCount } from '../../../text/format.ts';
  import Panel from '../Panel.svelte';
  import { formatMetric } from './side.ts';

  /** Of one run, it says the most: how far down the first changed file is. */
  const HEADLINE = metricNamed('mrr');

  let { score, level }: { score: Score; level: Level } = $props();
  let explained = $state.raw(METRICS[0]);
</script>

<Panel title="Score" scrolls={false}>
  {#snippet aside()}<span class="hint">
      for an answer of {formatCount(score.answerSize, level)}
    </span>{/snippet}

  <details>
    <summary>
      <b>{formatMetric(score.metrics[HEADLINE.key])}</b>
      <span>{HEADLINE.label}</span>
      <span class="hint">{meaningAt(level, HEADLINE)}</span>
      <span class="more hint">All scores</span>
    </summary>
    <div class="metrics">
      {#each METRICS as metric (metric.key)}
        {const value = $derived(score.metrics[metric.key])}
        <button
          aria-pressed={metric === explained}
          title={meaningAt(level, metric)}
          onpointerenter={() => (explained = metric)}
          onfocus={() => (explained = metric)}
        >
          <span class="hint">{metric.label}</span>
          <strong class={{ zero: value === 0 }}>{formatMetric(value)}</strong>
        </button>
      {/each}
    </div>
    <p class="hint"><strong>{explained?.label}:</strong> {explained && meaningAt(level, explained)}</p>
  </details>
</Panel>

<style>
  summary {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    column-gap: 0.75rem;
    line-height: 1.3;
  }

  b {
    grid-row: span 2;
    font-size: 1.75rem;
    font-weight: 680;
    font-variant-numeric: tabular-nums;
  }

  summary .hint {
    grid-column: span 2;
  }

  summary .more {
    grid-area: 1 / 3;
    color: var(--accent);
  }

  .metrics {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 0.125rem;
    margin: 0.5rem -0.3rem 0;
  }

  button {
    display: grid;
    padding: 0.15rem 0 0.2rem;
    border-radius: 0.35rem;
    line-height: 1.3;
    text-align: center;
    cursor: help;
  }

  button[aria-pressed='true'] {
    background: var(--sunken);
  }

  button .hint {
    font-size: 0.75rem;
  }

  button strong {
    font-size: 1.0625rem;
    font-variant-numeric: tabular-nums;
  }

  button .zero {
    color: var(--muted);
    font-weight: 400;
  }

  p {
    min-height: 2lh;
    margin: 0.4rem 0 -0.25rem;
    line-height: 1.35;
  }
</style>
