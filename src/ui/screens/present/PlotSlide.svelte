<script lang="ts">
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import HandoffPanel from '../../components/compare/HandoffPanel.svelte';
  import { figureOf, withoutHandoff } from '../../components/figure/figure.ts';
  import FigureView from '../../components/figure/FigureView.svelte';
  import EscalationSlider from './EscalationSlider.svelte';
  import FigureFrame from './FigureFrame.svelte';

  /** Without controls, it makes one point, and leaves out what they would set. */
  let { compare, hasControls }: { compare: Compare; hasControls: boolean } = $props();
  const { shown } = $derived(compare);
  const figure = $derived.by(() => {
    const whole = shown && figureOf(shown.comparison, shown.question, shown.title);
    return whole && (hasControls ? whole : withoutHandoff(whole));
  });
</script>

<FigureFrame {compare} {figure} eyebrow="Quality against cost" title="What does each dollar buy?">
  <div class={['panels', { hasControls }]}>
    <div class="card plot">
      {#if figure}<FigureView {figure} />{/if}
      {#if hasControls}<EscalationSlider {compare} />{/if}
    </div>
    {#if hasControls}<HandoffPanel {compare} />{/if}
  </div>
</FigureFrame>

<style>
  .panels {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: 1rem;
    font-size: var(--text-body);
  }

  .panels > :global(section) {
    align-content: space-between;
    overflow-y: auto;
  }

  .plot {
    display: flex;
    flex-direction: column;
    padding: 0.4rem 0.8rem 0.5rem;
  }

  @media (width >= 640px) {
    .hasControls {
      grid-template-columns: minmax(0, 1fr) 16rem;
    }

    .plot > :global([role='img']) {
      min-height: 12rem;
    }
  }
</style>
