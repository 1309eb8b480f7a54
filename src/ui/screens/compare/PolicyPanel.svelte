<script lang="ts">
  import { BILLED_ISSUES } from '../../../scoring/costs.ts';
  import { CURRENCIES, describePolicy } from '../../../scoring/policy-wording.ts';
  import { formatPoints } from '../../../scoring/wording.ts';
  import { formatCount, formatNumber } from '../../../text/format.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import PolicyTest from '../../components/compare/PolicyTest.svelte';
  import NumberInput from '../../components/NumberInput.svelte';
  import Segmented from '../../components/Segmented.svelte';

  const GOALS = [
    { value: 'budget', text: 'I have a budget' },
    { value: 'quality', text: 'I need a quality' },
  ] as const;

  let { compare }: { compare: Compare } = $props();
  const { escalating, choices } = $derived(compare);
  const kind = $derived(choices.budget === undefined && choices.quality !== undefined ? 'quality' : 'budget');

  const aim = (at: typeof kind, amount: number) =>
    compare.choose({ budget: undefined, quality: undefined, [at]: String(amount) });
  const rounded = (amount: number) => Number(amount.toPrecision(3));
  const repositories = (count: number) =>
    `${formatNumber(count)} ${count === 1 ? 'repository' : 'repositories'}`;
</script>

<section class="card vstack tight" aria-label="Policy">
  {#if escalating?.advice}
    {const { advice, tradeoff, metric } = $derived({ ...escalating, advice: escalating.advice })}
    {const { goal, policy, chosen, tested } = $derived(advice)}
    {const amounts = $derived({
      budget: choices.budget ?? rounded(('budget' in goal ? goal.budget : chosen.cost) * BILLED_ISSUES),
      quality: choices.quality ?? Math.floor(chosen.value * 100),
    })}
    <Segmented
      small
      label="Goal"
      options={GOALS}
      value={kind}
      onchange={(kind) => aim(kind, amounts[kind])}
    />
    <label class="goal hstack">
      {#if kind === 'quality'}{metric.label}, in percent
      {:else}{CURRENCIES[tradeoff.currency].label}{tradeoff.currency === 'dollars'
          ? ', in US dollars'
          : ''}{/if}
      <NumberInput
        value={amounts[kind]}
        min={0}
        max={kind === 'quality' ? 100 : undefined}
        step="any"
        onchange={(amount) => aim(kind, amount)}
      />
    </label>
    <div class="answer vstack tight" role="status">
      <h2 class="eyebrow">
        {#if !advice.meetsGoal}Out of reach. The nearest{:else if kind === 'budget'}The best for that
        {:else}The cheapest for that{/if}
      </h2>
      <strong>{describePolicy(advice, tradeoff)}</strong>
      <p>
        Chosen on {repositories(chosen.repositories)}, where it scores {formatPoints(chosen.value)}. On the
        other
        {formatNumber(tested.repositories)}, with {formatCount(tested.tasks, 'task')}:
      </p>
      <PolicyTest {advice} {tradeoff} {metric} />
      <button
        class="button small"
        onclick={() =>
          compare.choose({
            cheap: tradeoff.cheap.id,
            strong: policy.strongId,
            threshold: String(Math.round(policy.threshold * 100)),
            [kind]: String(amounts[kind]),
          })}
      >
        Show it on the plot
      </button>
    </div>
  {:else if escalating}
    <p class="hint">
      A policy is chosen on some repositories and tested on the others, so it needs tasks from two or more.
    </p>
  {/if}
</section>

<style>
  section {
    padding: 0.75rem 0.875rem;
    font-size: var(--text-small);
  }

  section:empty {
    visibility: hidden;
  }

  .goal {
    justify-content: space-between;
  }

  .goal :global(input) {
    width: 5.5rem;
  }

  .answer {
    padding: 0.55rem 0.75rem 0.7rem;
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  strong {
    color: var(--accent);
    font-size: 1rem;
    font-weight: 650;
    line-height: 1.3;
  }
</style>
