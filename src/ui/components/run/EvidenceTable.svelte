<script lang="ts">
  import { EVIDENCE_KINDS } from '../../../search/scout/evidence/kinds.ts';
  import type { Emphasis } from '../../../search/scout/tuning.ts';
  import { scoreOf, type WeighedFile } from '../../../search/scout/weighed.ts';
  import { baseName } from '../../../snapshot/paths.ts';

  /** A smaller difference is folded into one row. */
  const LEAST_SHOWN = 0.15;

  let {
    winner,
    changed,
    emphasis = {},
  }: { winner: WeighedFile; changed: WeighedFile; emphasis?: Emphasis } = $props();

  const rows = $derived(
    Object.entries(EVIDENCE_KINDS)
      .map(([kind, meaning]) => {
        const lead = ((winner.gains[kind] ?? 0) - (changed.gains[kind] ?? 0)) * (emphasis[kind] ?? 1);
        return { kind, meaning, lead };
      })
      .filter(({ lead }) => Math.abs(lead) >= LEAST_SHOWN)
      .sort((a, b) => b.lead - a.lead),
  );
  const total = $derived(scoreOf(winner, emphasis) - scoreOf(changed, emphasis));
  const rest = $derived(rows.reduce((left, { lead }) => left - lead, total));
  const widest = $derived(Math.max(1, ...rows.map(({ lead }) => Math.abs(lead))));
  const [winnersName, changedName] = $derived(
    [winner, changed].map(({ path }) =>
      baseName(winner.path) === baseName(changed.path) ? path : baseName(path),
    ),
  );
</script>

{#snippet bar(lead: number, isScaled = true)}
  <td class={['lead', lead > 0 ? 'for-winner' : 'for-changed']}>
    <span style:--share={isScaled ? Math.abs(lead) / widest : 0}>
      <span class="visually-hidden">for {lead > 0 ? winnersName : changedName}:</span>
      {Math.abs(lead).toFixed(1)}
    </span>
  </td>
{/snippet}

<table aria-label="Evidence">
  <thead>
    <tr>
      <th class="hint kind">Evidence</th>
      <th><code>{winnersName}</code> <span class="tag accent">ranked first</span></th>
      <th class="hint middle">Who it favours</th>
      <th><code>{changedName}</code> <span class="tag gold">changed</span></th>
    </tr>
  </thead>
  <tbody>
    {#each rows as { kind, meaning, lead } (kind)}
      <tr>
        <th scope="row" title={meaning}>{kind}</th>
        <td class={{ hint: lead < 0 }}>{winner.found[kind] ?? 'Nothing'}</td>
        {@render bar(lead)}
        <td class={{ hint: lead > 0 }}>{changed.found[kind] ?? 'Nothing'}</td>
      </tr>
    {/each}
    <tr><th scope="row">the rest</th><td></td>{@render bar(rest, false)}<td></td></tr>
  </tbody>
  <tfoot>
    <tr><th scope="row">In all</th><td></td>{@render bar(total, false)}<td></td></tr>
  </tfoot>
</table>

<style>
  table {
    min-width: 34rem;
    border-collapse: collapse;
    font-size: var(--text-small);
    table-layout: fixed;
  }

  th,
  td {
    padding: 0.25rem 0.4rem;
    border-bottom: 1px solid var(--line);
    font-weight: 500;
    text-align: start;
    overflow-wrap: anywhere;
  }

  td {
    font-weight: 400;
  }

  tfoot :is(th, td) {
    border: 0;
    font-weight: 650;
  }

  .kind {
    width: 5.2rem;
  }

  .middle {
    width: 19%;
    text-align: center;
  }

  .lead {
    background: linear-gradient(var(--line-strong), var(--line-strong)) center / 1px 100% no-repeat;
  }

  .lead > span {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.3rem;
    width: 50%;
  }

  .lead > span::before {
    content: '';
    width: calc((100% - 1.8rem) * var(--share));
    height: 0.7rem;
    background: var(--accent);
  }

  .for-winner > span {
    flex-direction: row-reverse;
  }

  .for-changed > span {
    margin-left: 50%;
  }

  .for-changed > span::before {
    background: var(--gold-mark);
  }
</style>
