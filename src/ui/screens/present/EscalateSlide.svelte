<script lang="ts">
  import { describeStep } from '../../../scoring/policy-wording.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import ThresholdSlider from '../../components/compare/ThresholdSlider.svelte';
  import FigureView from '../../components/figure/FigureView.svelte';
  import FigureFrame from './FigureFrame.svelte';

  let { compare }: { compare: Compare } = $props();
  const { escalating } = $derived(compare);
</script>

<FigureFrame
  {compare}
  figure={escalating?.figure}
  eyebrow="Escalation"
  title="What if we pay only when unsure?"
>
  {#if escalating}
    {const { tradeoff, step, metric, figure } = $derived(escalating)}
    <div class="card">
      <FigureView {figure} />
      <p role="status">{describeStep(tradeoff, step, metric)}</p>
      <ThresholdSlider {compare} label="Pass an issue on when {tradeoff.cheap.name} is less sure than" />
    </div>
  {/if}
</FigureFrame>

<style>
  .card {
    display: flex;
    flex-direction: column;
    gap: 0.2rem;
    padding: 0.4rem 0.9rem 0.5rem;
    font-size: var(--text-body);
  }

  p {
    font-weight: 650;
    font-variant-numeric: tabular-nums;
  }

  @media (width >= 640px) {
    .card > :global([role='img']) {
      min-height: 12rem;
    }
  }
</style>
