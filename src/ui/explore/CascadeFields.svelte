<script lang="ts">
  import type { CascadeSettings } from '../../experiments/plan-run.ts';
  import { TRIGGER_MEANINGS } from '../../explorers/escalation.ts';
  import type { Stages } from '../../explorers/explorer.ts';
  import { STAGES } from '../../explorers/index.ts';
  import { TRIGGERS, type Trigger } from '../../trace/spec.ts';

  const { stages, onchange }: { stages: Stages; onchange: (changes: CascadeSettings) => void } = $props();
  const { threshold, triggers } = $derived(stages.rule);
  const percent = $derived(Math.round(100 * threshold));

  const STAGE_FIELDS = [
    { key: 'cheap', label: 'Cheap explorer' },
    { key: 'strong', label: 'Strong explorer' },
  ] as const;

  const toggle = (toggled: Trigger) =>
    onchange({
      triggers: TRIGGERS.filter((trigger) => triggers.includes(trigger) !== (trigger === toggled)),
    });
</script>

<div class="stages">
  {#each STAGE_FIELDS as { key, label } (key)}
    <label class="field">
      {label}
      <select
        value={stages[key].name}
        onchange={({ currentTarget }) => onchange({ [key]: currentTarget.value })}
      >
        {#each STAGES as { name } (name)}<option>{name}</option>{/each}
      </select>
    </label>
  {/each}
</div>

<fieldset>
  <legend>Escalate when the cheap explorer's answer</legend>
  {#each TRIGGERS as trigger (trigger)}
    <label>
      <input type="checkbox" checked={triggers.includes(trigger)} onchange={() => toggle(trigger)} />
      {TRIGGER_MEANINGS[trigger]}
    </label>
  {/each}
</fieldset>

<div class="field">
  <label class="threshold">
    Threshold
    <input
      type="range"
      min="0"
      max="100"
      value={percent}
      aria-valuetext="{percent}%"
      disabled={!triggers.includes('unsure')}
      oninput={({ currentTarget }) => onchange({ threshold: currentTarget.valueAsNumber / 100 })}
    />
    <b aria-hidden="true">{percent}%</b>
  </label>
  <span class="hint">
    Confidence is scout's chance that the fix changes the answer's first file, or that file's share of the
    vote where there are samples. A run that escalates pays for both explorers.
  </span>
</div>

<style>
  .stages {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.75rem;
  }

  fieldset {
    display: grid;
    gap: 0.25rem;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 0.25rem;
    padding: 0;
    font-weight: 500;
  }

  fieldset label,
  .threshold {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .threshold input[type='range'] {
    flex: 1;
    padding: 0;
    border: 0;
  }

  b {
    width: 2.75rem;
    color: var(--accent);
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
