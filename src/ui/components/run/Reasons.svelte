<script lang="ts">
  import type { RankedFile } from '../../../trace/events.ts';

  const { reasons }: { reasons: NonNullable<RankedFile['reasons']> } = $props();
</script>

<ul class="hint">
  {#each reasons as { evidence, weight, text } (evidence)}
    <li title="The {evidence} evidence adds {weight.toFixed(1)} to its score">{text}</li>
  {/each}
</ul>

<style>
  ul {
    margin: 0 0 0.4rem;
    padding-left: 1.1rem;
    overflow-wrap: anywhere;
  }
</style>
