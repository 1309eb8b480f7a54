<script lang="ts">
  import { EVIDENCE_KINDS } from '../../search/scout/evidence/kinds.ts';

  const { ignored, onchange }: { ignored: string[]; onchange: (ignored: string[]) => void } = $props();
</script>

<div>
  {#each Object.entries(EVIDENCE_KINDS) as [name, summary] (name)}
    <label>
      <input
        type="checkbox"
        checked={!ignored.includes(name)}
        onchange={({ currentTarget }) =>
          onchange(currentTarget.checked ? ignored.filter((other) => other !== name) : [...ignored, name])}
      />
      <b>{name}</b>
      <span class="hint">{summary}</span>
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    gap: 0.6rem;
  }

  label {
    display: grid;
    grid-template-columns: auto 5.5rem 1fr;
    align-items: baseline;
    gap: 0.5rem;
  }

  b {
    font-weight: 500;
  }
</style>
