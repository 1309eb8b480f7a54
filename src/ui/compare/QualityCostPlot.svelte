<script lang="ts">
  import type { Compare } from './compare.svelte.ts';
  import { figureOf } from './figure/figure.ts';
  import FigureView from './figure/FigureView.svelte';

  let { compare }: { compare: Compare } = $props();
  const { shown } = $derived(compare);
</script>

<!-- The plot alone, for other screens. It fills a parent that is a flex box. -->
{#if shown}<FigureView figure={figureOf(shown.comparison, shown.question, shown.title)} />{/if}
