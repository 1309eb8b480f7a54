<script lang="ts">
  import { mean } from '../../../../scoring/score.ts';
  import { remarksOn, type ClassRow } from '../../../../share/collect/class-table.ts';
  import Scroller from '../../../components/Scroller.svelte';
  import { COLUMNS, type ClassColumn } from './columns.ts';
  import { inbox } from './inbox.svelte.ts';

  let { rows }: { rows: ClassRow[] } = $props();
  /** With none, the rows are in the order of the names that they came with. */
  let sortedBy = $state.raw<ClassColumn>();

  const figureOf = ({ score }: ClassRow, { read }: ClassColumn) => score && read(score);
  const cell = (value: number | undefined, { format }: ClassColumn) =>
    value === undefined ? '–' : format(value);
  const sorted = $derived.by(() => {
    const column = sortedBy;
    return column ? rows.toSorted((a, b) => (figureOf(b, column) ?? -1) - (figureOf(a, column) ?? -1)) : rows;
  });
</script>

<Scroller label="The class's table">
  <table aria-label="Submissions">
    <thead>
      <tr>
        <th aria-sort={sortedBy ? undefined : 'ascending'}>
          <button onclick={() => (sortedBy = undefined)}>Name</button>
        </th>
        <th class="words">Explorer</th>
        <th>Tasks</th>
        {#each COLUMNS as column (column)}
          <th aria-sort={column === sortedBy ? 'descending' : undefined}>
            <button title={column.meaning} onclick={() => (sortedBy = column)}>{column.label}</button>
          </th>
        {/each}
        <th class="source">Source</th>
      </tr>
    </thead>
    <tbody>
      {#each sorted as row (row.submission.predictions)}
        {const { source, method, prompt, code, fragment, signedAs, mayBe = [] } = $derived(row.submission)}
        {const { n, missing } = $derived(row.score ?? { n: 0, missing: 0 })}
        {const remarks = $derived(remarksOn(row.submission))}
        <tr>
          <td>
            <input
              aria-label="Name for {source}"
              placeholder="No name"
              value={row.name}
              onchange={({ currentTarget }) => inbox.rename(row.submission, currentTarget.value)}
            />
          </td>
          <td class="words">{method ?? '–'}</td>
          <td class={{ remark: missing > 0 }}>{missing > 0 ? `${n - missing} of ${n}` : n}</td>
          {#each COLUMNS as column (column)}<td>{cell(figureOf(row, column), column)}</td>{/each}
          <td class="source hint" title={source}>
            {#if fragment}<a href={fragment} target="_blank">{source}</a>{:else}{source}{/if}
          </td>
        </tr>
        {#if remarks.length > 0 || (prompt ?? code) !== undefined}
          <tr class="notes">
            <td colspan={COLUMNS.length + 4}>
              <p class="remark">
                {remarks.join(' ')}
                {#if mayBe.length > 0}
                  {#each new Set(signedAs ? [signedAs, ...mayBe] : mayBe) as name (name)}
                    <button class="button small" onclick={() => inbox.rename(row.submission, name)}>
                      {name}
                    </button>
                  {/each}
                {/if}
              </p>
              {#each Object.entries( { prompt, script: code } ).filter(([, text]) => text) as [what, text] (what)}
                <details>
                  <summary class="hint">Its {what}</summary>
                  <pre>{text}</pre>
                </details>
              {/each}
            </td>
          </tr>
        {/if}
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row" colspan="3">Mean of the rows</th>
        {#each COLUMNS as column (column)}
          <td>{cell(mean(rows.map((row) => figureOf(row, column))), column)}</td>
        {/each}
        <td></td>
      </tr>
    </tfoot>
  </table>
</Scroller>

<style>
  table {
    font-size: var(--text-small);
  }

  tbody td {
    border-bottom: 1px solid var(--line);
    vertical-align: baseline;
    white-space: nowrap;
  }

  table tbody td:first-child,
  table tr .words {
    width: 19%;
    min-width: 7rem;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }

  /* A cell cuts its text short only if it has a maximum width. */
  table tr .source {
    width: 17%;
    min-width: 7rem;
    max-width: 0;
    overflow: hidden;
    text-align: start;
    text-overflow: ellipsis;
  }

  tbody tr:has(+ .notes) td {
    padding-bottom: 0;
    border-bottom: 0;
  }

  table tbody .notes td {
    padding-top: 0;
  }

  [aria-sort] button {
    color: var(--accent);
  }

  table input {
    margin-left: -0.3rem;
    padding: 0 0.25rem;
    font-weight: 600;
    text-overflow: ellipsis;
  }

  table input:not(:hover, :focus) {
    border-color: transparent;
  }

  .hint {
    font-size: 0.75rem;
  }

  .remark {
    color: var(--danger);
  }

  .remark button {
    margin-left: 0.4rem;
  }

  pre {
    white-space: pre-wrap;
  }

  tfoot tr > * {
    position: sticky;
    bottom: 0;
    border-top: 1px solid var(--line-strong);
    background: var(--surface);
    font-weight: 600;
    white-space: nowrap;
  }
</style>
