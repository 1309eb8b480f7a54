<script lang="ts">
  import Choice from '../../components/Choice.svelte';
  import type { Compare } from '../../components/compare/compare.svelte.ts';

  let { compare }: { compare: Compare } = $props();
  const { pair, request } = $derived(compare.report ?? { pair: undefined, request: undefined });
  const options = $derived(request?.sets.map(({ id, name }) => ({ value: id, text: name })) ?? []);
</script>

<Choice label="Cheap" {options} value={pair?.cheapId} onchange={(id) => compare.choosePair(id)} />
<Choice
  label="Strong"
  {options}
  value={pair?.strongId}
  onchange={(id) => compare.choosePair(undefined, id)}
/>
