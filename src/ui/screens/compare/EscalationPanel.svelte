<script lang="ts">
  import { TRIGGER_MEANINGS } from '../../../explorers/escalation.ts';
  import { formatCount, formatNumber } from '../../../text/format.ts';
  import { TRIGGERS, type Trigger } from '../../../trace/spec.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import ThresholdSlider from '../../components/compare/ThresholdSlider.svelte';
  import Toggles from '../../components/Toggles.svelte';
  import PairChoice from './PairChoice.svelte';

  const MEANING = `Escalate when the answer ${TRIGGERS.map((trigger) => `${TRIGGER_MEANINGS[trigger]} (${trigger})`).join('; or ')}.`;

  let { compare }: { compare: Compare } = $props();
  const { threshold, triggers } = $derived(compare.choices);
  const pair = $derived(compare.report?.pair);
  const decisions = $derived(compare.shown?.comparison.escalation?.decisions.flat());

  function draw(isOn: boolean) {
    const cascade = { threshold: String(compare.threshold), cheap: pair?.cheapId, strong: pair?.strongId };
    compare.choose(isOn ? cascade : { threshold: undefined });
  }

  function chooseTriggers(chosen: Trigger[]) {
    compare.choose({ triggers: chosen.length < TRIGGERS.length ? chosen.join(',') : undefined });
  }
</script>

{#if pair}
  <section class="vstack" aria-label="Escalation">
    <div class="row hstack wrap">
      <label class="hstack wrap">
        <input
          type="checkbox"
          checked={threshold !== undefined}
          onchange={({ currentTarget }) => draw(currentTarget.checked)}
        />
        Draw a cascade
      </label>
      {#if threshold === undefined}
        <span class="hint">
          A cheap explorer first, and a strong one only when it is unsure. Nothing is run.
        </span>
      {:else}
        <PairChoice {compare} />
      {/if}
    </div>
    {#if threshold !== undefined}
      <div class="row hstack wrap">
        <div class="threshold">
          <ThresholdSlider {compare} label="Escalate below a confidence of" />
        </div>
        <p class="share" role="status">
          {#if decisions}
            {formatNumber(decisions.filter(Boolean).length)} of {formatCount(decisions.length, 'run')} escalated
          {/if}
        </p>
        <div title={MEANING} hidden={compare.dataset?.isPublished}>
          <Toggles label={MEANING} options={TRIGGERS} chosen={triggers} onchange={chooseTriggers} />
        </div>
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 0.25rem;
  }

  .row,
  label {
    gap: 0.25rem 0.9rem;
  }

  label {
    gap: 0.4rem;
    font-weight: 550;
  }

  input {
    margin: 0;
  }

  .threshold {
    flex: 1 1 17rem;
  }

  /* Wide enough for any count, or the slider would move under the pointer. */
  .share {
    width: 12.5em;
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }
</style>
