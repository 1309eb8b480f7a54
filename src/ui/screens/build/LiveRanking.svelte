<script lang="ts">
  import { flip } from 'svelte/animate';
  import { Job } from '../../../app/job.svelte.ts';
  import type { Emphasis } from '../../../search/scout/tuning.ts';
  import { reranked, scoreOf, type WeighedFile } from '../../../search/scout/weighed.ts';
  import { issueProblem, withoutColourCodes } from '../../../trace/task.ts';
  import { sleep } from '../../../text/sleep.ts';
  import FilePath from '../../components/FilePath.svelte';
  import Panel from '../../components/Panel.svelte';
  import EvidenceTable from '../../components/run/EvidenceTable.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { RANKING_LENGTH } from './workbench.svelte.ts';

  /** So that fast typing does not queue an answer for every key. */
  const TYPING_PAUSE_MS = 60;

  let { issue, emphasis }: { issue: string; emphasis: Emphasis } = $props();
  const { openTask } = getApp();
  const { repository } = $derived(openTask);
  const gold = $derived(openTask.task?.label?.gold_files ?? []);
  const weighing = new Job<void>();
  /** They stay while the next are weighed. */
  let weighed = $state.raw<{ gold: string[]; files: WeighedFile[] }>();

  $effect(() => {
    const [open, others, text] = [repository, gold, issue];
    void weighing.start(async ({ signal }) => {
      const problem = open ? issueProblem(text) : 'There is no repository to rank yet.';
      if (!open || problem) throw new Error(problem);
      await sleep(TYPING_PAUSE_MS, signal);
      const question = { issue: withoutColourCodes(text), ignored: [], others, inWords: true };
      const files = await open.ask((view) => view.explain(question));
      if (!signal.aborted) weighed = { gold: others, files };
    });
    return () => weighing.cancel();
  });

  const files = $derived(weighed?.gold === gold ? weighed.files : undefined);
  const ranking = $derived(reranked(files ?? [], emphasis).map((file, at) => ({ file, place: at + 1 })));
  const shown = $derived(
    ranking.filter(({ file, place }) => place <= RANKING_LENGTH || gold.includes(file.path)),
  );
  const winner = $derived(ranking[0]?.file);
  const changed = $derived(
    [...ranking.map(({ file }) => file), ...(files ?? [])].find(({ path }) => gold.includes(path)),
  );
</script>

<Panel title="Ranking">
  {#if weighing.problem}
    <p class="hint" role="status">{weighing.problem}</p>
  {:else if !files}
    <progress aria-label="Weighing the evidence"></progress>
  {:else if !winner}
    <p class="hint" role="status">Nothing in the issue occurs in the repository.</p>
  {:else}
    <ol class="bare-list" aria-label="Ranked files">
      {#each shown as { file, place } (file.path)}
        <li class={['hstack', { gold: gold.includes(file.path) }]} animate:flip={{ duration: 150 }}>
          <span class="place hint">{place}</span>
          <FilePath path={file.path} />
          {#if gold.includes(file.path)}<span class="tag gold">changed</span>{/if}
          <span class="points hint">{scoreOf(file, emphasis).toFixed(1)}</span>
        </li>
      {/each}
    </ol>
    {#if changed && changed !== winner}
      {#if !changed.isShortlisted}
        <p class="notice">
          No slider can rank <code>{changed.path}</code>, since it is not on scout's shortlist.
        </p>
      {/if}
      <EvidenceTable {winner} {changed} {emphasis} />
    {/if}
  {/if}
</Panel>

<style>
  ol {
    margin-bottom: 0.75rem;
  }

  li {
    padding: 0.05rem 0.35rem;
    border-radius: 0.35rem;
  }

  li.gold {
    background: var(--gold-soft);
  }

  .place {
    flex: none;
    width: 1.2rem;
    text-align: end;
  }

  .points {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
</style>
