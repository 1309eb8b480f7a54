<script lang="ts">
  import type { Compare } from './compare.svelte.ts';
  import Slider from './Slider.svelte';

  let { compare, label }: { compare: Compare; label: string } = $props();
  const pair = $derived(compare.report?.pair);
</script>

<!-- The pair goes into the address too, so that a link shows the same cascade as results are added. -->
<Slider
  {compare}
  {label}
  text="{compare.threshold}%"
  range={[0, 100]}
  value={compare.threshold}
  viewAt={(threshold) => ({ threshold, cheap: pair?.cheapId, strong: pair?.strongId })}
/>
