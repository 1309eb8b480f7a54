<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import type { Label } from '../../../datasets/manifests.ts';
  import { fateInWords, type FileFate } from '../../../scoring/misses.ts';
  import { counted } from '../../../scoring/score.ts';
  import { reranked } from '../../../search/scout/weighed.ts';
  import { messageOf } from '../../../text/errors.ts';
  import { summarize } from '../../../trace/summary.ts';
  import { splitIssue, withoutColourCodes } from '../../../trace/task.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import Choice from '../Choice.svelte';
  import EvidenceTable from './EvidenceTable.svelte';
  import { preferenceInWords } from './explanation.ts';
  import TheFix from './TheFix.svelte';

  interface Props {
    trace: Trace;
    issue: string;
    label: Label;
    /** Of the changed files that were not ranked first. */
    fates: FileFate[];
    repository?: Repository;
  }

  let { trace, issue, label, fates, repository }: Props = $props();
  const { ranking } = $derived(summarize(trace.events));
  const winner = $derived(
    counted(
      ranking.map(({ path }) => path),
      {},
    )[0],
  );
  let chosen = $state<string>();
  const missed = $derived(fates.find(({ path }) => path === chosen) ?? fates[0]);
  const isScouts = $derived(trace.spec.explorer === 'scout');

  async function weigh(repository: Repository, paths: string[]) {
    const { scout } = trace.spec;
    const text = withoutColourCodes(issue);
    const question = { issue: text, ignored: scout?.ignore ?? [], others: paths, inWords: true };
    const [files, { hits }] = await repository.ask((view) =>
      Promise.all([view.explain(question, scout), view.search(text, Infinity)]),
    );
    const scouted = reranked(files, {});
    const lacking = await repository.ask((view) =>
      view.wordsNotIn(paths.at(-1) ?? '', splitIssue(text).title),
    );
    const both = paths.map((path) => ({
      path,
      weighed: files.find((file) => file.path === path),
      own: ranking.find((file) => file.path === path),
      scoutsPlace: scouted.findIndex((file) => file.path === path) + 1,
      keywordPlace: hits.findIndex(({ id }) => id === path) + 1,
      words: hits.find(({ id }) => id === path)?.terms ?? [],
    }));
    return { files: both, lacking };
  }
</script>

<div class="vstack">
  {#if missed}
    {#if fates.length > 1}
      {const options = $derived(fates.map(({ path }) => ({ value: path, text: path })))}
      <Choice label="Changed file" {options} value={missed.path} onchange={(path) => (chosen = path)} />
    {/if}
    <p class="finding"><code>{missed.path}</code> {fateInWords(missed, ranking.length)}</p>

    {#if repository && winner !== undefined}
      {#await weigh(repository, [winner, missed.path])}
        <progress aria-label="Weighing the evidence"></progress>
      {:then { files, lacking }}
        {const [first, changed] = $derived(files)}
        {#if first?.weighed && changed?.weighed}
          <p>
            {#if !isScouts}It put <code>{winner}</code> first. For a second opinion:{/if}
            {preferenceInWords(first.weighed, changed.weighed)}
            {#if lacking.length > 0}
              Before the fix, the changed file lacks these words of the title: <code>
                {lacking.join(', ')}
              </code>.
            {/if}
          </p>
          <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
          <div class="table" role="group" aria-label="Scout's evidence" tabindex="0">
            <EvidenceTable winner={first.weighed} changed={changed.weighed} />
          </div>
        {/if}
        <ul class="bare-list hint" aria-label="Places">
          {#each files as { path, own, scoutsPlace, keywordPlace, words } (path)}
            <li>
              <code>{path}</code>:
              {#if own?.score !== undefined && !isScouts}this explorer's score is {own.score.toPrecision(
                  3,
                )};{/if}
              {scoutsPlace ? `number ${scoutsPlace} for scout` : "not on scout's shortlist"};
              {keywordPlace
                ? `number ${keywordPlace} for keyword search, by ${words.join(', ')}.`
                : 'not found by keyword search.'}
            </li>
          {/each}
        </ul>
      {:catch error}
        <p class="notice danger" role="alert">{messageOf(error)}</p>
      {/await}
    {/if}
  {/if}
  <TheFix {label} repository={trace.spec.variant ? undefined : repository} />
</div>

<style>
  .finding,
  .finding code {
    font-size: var(--text-body);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .table {
    overflow-x: auto;
  }
</style>
