<script lang="ts">
  import { conclusionOf, describePolicy } from '../../../scoring/policy-wording.ts';
  import { formatCount } from '../../../text/format.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import PolicyTest from '../../components/compare/PolicyTest.svelte';
  import FigureFrame from './FigureFrame.svelte';

  let { compare }: { compare: Compare } = $props();
  const { escalating } = $derived(compare);
  const conclusion = $derived(
    escalating?.advice && conclusionOf(escalating.advice, escalating.tradeoff, escalating.metric),
  );
</script>

<FigureFrame
  {compare}
  figure={escalating?.figure}
  eyebrow="The conclusion"
  title={conclusion?.claim ?? 'What follows?'}
>
  {#if escalating?.advice}
    {const { tradeoff, metric } = $derived(escalating)}
    {const advice = $derived(escalating.advice)}
    <div class="halves">
      <div class="rule">
        <p class="eyebrow">The rule</p>
        <strong>{describePolicy(advice, tradeoff)}</strong>
        <p>
          It was chosen on {formatCount(advice.chosen.tasks, 'issue')}, and tested on {advice.tested.tasks} from
          other repositories. {conclusion?.againstChance}
        </p>
      </div>
      <div class="card">
        <p class="eyebrow">In that test, with 95% intervals</p>
        <PolicyTest {advice} {tradeoff} {metric} />
      </div>
    </div>
  {:else}
    <p>A rule is chosen on some repositories and tested on others, and these tasks all come from one.</p>
  {/if}
</FigureFrame>

<style>
  .halves {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: center;
    gap: 2rem;
  }

  .rule,
  .card {
    display: grid;
    gap: 0.7rem;
  }

  .card {
    padding: 1.1rem 1.4rem;
  }

  .rule {
    color: var(--muted);
  }

  strong {
    color: var(--accent);
    font-size: 1.7rem;
    font-weight: 680;
    letter-spacing: -0.02em;
    line-height: 1.2;
  }

  @media (width < 640px) {
    .halves {
      grid-template-columns: minmax(0, 1fr);
      font-size: 1rem;
    }
  }
</style>
