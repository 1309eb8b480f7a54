<script lang="ts">
  import type { Estimate } from '../../../scoring/bootstrap.ts';
  import type { Metric } from '../../../scoring/metrics.ts';
  import { CURRENCIES, formatShare } from '../../../scoring/policy-wording.ts';
  import type { Advice } from '../../../scoring/policy.ts';
  import type { Tradeoff } from '../../../scoring/tradeoff.ts';
  import { formatDifference, formatInterval, formatPoints } from '../../../scoring/wording.ts';

  let { advice, tradeoff, metric }: { advice: Advice; tradeoff: Tradeoff; metric: Metric } = $props();
  const { value, cost, overCheap, overRandom, retention } = $derived(advice.tested);
  const currency = $derived(CURRENCIES[tradeoff.currency]);
  const rows = $derived([
    [metric.label, ...cellsOf(value, formatPoints)],
    [currency.label, currency.format(cost)],
    [`Over ${tradeoff.cheap.name} alone`, ...cellsOf(overCheap, formatDifference)],
    ['Over passing on at random', ...cellsOf(overRandom, formatDifference)],
    [`Of ${advice.policy.strongName} alone`, ...cellsOf(retention, formatShare)],
  ]);

  function cellsOf({ value, paired }: Estimate, format: (value: number) => string) {
    return [Number.isFinite(value) ? format(value) : '–', paired && formatInterval(paired, format)];
  }
</script>

<table aria-label="The policy on the other repositories">
  <tbody>
    {#each rows as [name, figure, interval] (name)}
      <tr><th scope="row">{name}</th><td>{figure}</td><td class="interval">{interval}</td></tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    border-collapse: collapse;
  }

  tr + tr {
    border-top: 1px solid var(--line);
  }

  th,
  td {
    padding: 0.25em 0;
  }

  th {
    font-weight: 400;
    line-height: 1.25;
    text-align: start;
  }

  td {
    padding-left: 0.7em;
    font-weight: 650;
    text-align: end;
    white-space: nowrap;
  }

  .interval {
    color: var(--muted);
    font-size: 0.88em;
    font-weight: 400;
  }
</style>
