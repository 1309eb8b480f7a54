<script lang="ts">
  import { describeStep } from '../../../scoring/policy-wording.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import ThresholdSlider from '../../components/compare/ThresholdSlider.svelte';
  import FigureView from '../../components/figure/FigureView.svelte';

  let { compare }: { compare: Compare } = $props();
</script>

{#if compare.escalating}
  {const { tradeoff, step, metric, figure } = $derived(compare.escalating)}
  <h2 aria-live="polite">{describeStep(tradeoff, step, metric)}</h2>
  <div class="plot"><FigureView {figure} /></div>
  <div class="slider">
    {#if tradeoff.hasConfidence}
      <ThresholdSlider {compare} label="Pass an issue on when {tradeoff.cheap.name} is less sure than" />
    {:else}
      <p class="notice">
        {tradeoff.cheap.name} does not say how sure it is. Add a run of scout, which lends its own confidence.
      </p>
    {/if}
  </div>
{:else if !compare.report?.pair}
  <p class="hint lone">Escalating takes two explorers: a cheap one, and a strong one. Tick another.</p>
{/if}

<style>
  h2 {
    min-height: 2lh;
    padding: 0 0.875rem 0.3rem;
    font-size: var(--text-title);
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    line-height: 1.35;
  }

  .plot {
    display: flex;
    flex: 1;
    padding: 0 0.625rem 0 0.25rem;
  }

  .slider {
    padding: 0.3rem 0.875rem 0.5rem;
  }

  .lone {
    margin: auto;
  }
</style>
