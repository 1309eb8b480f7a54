<script lang="ts">
  import { loadLadder } from '../../../app/showcase/ladder.ts';
  import { BILL, BILLED_ISSUES } from '../../../scoring/costs.ts';
  import { formatShare } from '../../../scoring/policy-wording.ts';
  import { messageOf } from '../../../text/errors.ts';
  import { formatCount } from '../../../text/format.ts';
</script>

{#await loadLadder()}
  <progress aria-label="Opening the benchmark"></progress>
{:then { taskCount, rungs }}
  <table>
    <thead class="hint">
      <tr>
        <td></td>
        <th scope="col">Right first time, on {formatCount(taskCount, 'real bug')}</th>
        <th scope="col">Bill for {formatCount(BILLED_ISSUES, 'bug')}</th>
      </tr>
    </thead>
    <tbody>
      {#each rungs as { name, share, price } (name)}
        <tr>
          <th scope="row">{name}</th>
          <td class="share"><div><b style:width={formatShare(share)}>{formatShare(share)}</b></div></td>
          <td>{price ? BILL.format(price) : 'Free'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{:catch error}
  <p class="notice danger" role="alert">{messageOf(error)}</p>
{/await}

<style>
  table {
    border-collapse: collapse;
  }

  th,
  td {
    padding: 0.2em 0;
    text-align: start;
  }

  thead th {
    font-weight: 400;
    line-height: 1.25;
    vertical-align: bottom;
  }

  tbody th {
    width: 9em;
    font-weight: 600;
    line-height: 1.2;
  }

  tr > :last-child {
    width: 9em;
    text-align: end;
  }

  td:last-child {
    font-weight: 650;
  }

  .share div {
    border-radius: 0.3em;
    background: var(--sunken);
  }

  b {
    display: block;
    padding: 0.15em 0.5em;
    border-radius: inherit;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 650;
    text-align: end;
  }

  @media (width < 40rem) {
    tbody th {
      width: 5.5em;
    }

    tr > :last-child {
      width: 4.5em;
    }
  }
</style>
