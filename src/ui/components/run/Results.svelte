<script lang="ts">
  import { getAbortSignal, type Snippet } from 'svelte';
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import { fixLinkOf, resultAt, runName, type RunReport } from '../../../app/runs/run-report.ts';
  import { LEVELS, type Level } from '../../../scoring/levels.ts';
  import { fittedCaveat } from '../../../search/scout/weights.ts';
  import type { RunSpec } from '../../../trace/spec.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import Panel from '../Panel.svelte';
  import Segmented from '../Segmented.svelte';
  import { gitHubLinksOf } from './github-links.ts';
  import Ranking from './Ranking.svelte';
  import ScorePanel from './ScorePanel.svelte';
  import StatusTag from './StatusTag.svelte';
  import { verdictOn } from './verdict.ts';
  import WhyMissed from './WhyMissed.svelte';

  interface Props {
    run?: Trace | { spec: RunSpec };
    /** Open on the run's snapshot, for the evidence behind a miss. */
    repository?: Repository;
    report?: RunReport;
    hasScore?: boolean;
    openFile?: string;
    fileHref?: (path: string) => string;
    /** Shown below the ranking. */
    children?: Snippet;
  }

  const LEVEL_OPTIONS = LEVELS.map((value) => ({
    value,
    text: `${value[0]?.toUpperCase() ?? ''}${value.slice(1)}s`,
  }));

  let { run, repository, report, hasScore = true, openFile, fileHref, children }: Props = $props();
  const spec = $derived(run?.spec);
  let chosenLevel = $state<Level>('file');
  const result = $derived(report && resultAt(report.entities ? chosenLevel : 'file', report));
  const fixLink = $derived(report && fixLinkOf(report));
  const caveat = $derived(spec?.scout && fittedCaveat([spec.task.repo], spec.scout.weights));
  let gitHubLinks = $state.raw<Map<string, string>>();

  $effect(() => {
    if (!spec || report?.status !== 'answered') return;
    const signal = getAbortSignal();
    // Without them the ranking is still whole, and the map says why the repository cannot be read.
    gitHubLinksOf(spec, report, repository?.lookups).then(
      (links) => signal.aborted || (gitHubLinks = links),
      () => undefined,
    );
  });
</script>

<div class="results">
  <Panel title="Ranking">
    {#snippet aside()}
      {#if run && report}
        <code class="name hint ellipsis" title={runName(run)}>{runName(run)}</code>
        <StatusTag status={report.status} />
      {/if}
    {/snippet}

    {#if caveat}<p class="hint">{caveat}</p>{/if}
    {#if report?.entities}
      <div class="levels">
        <Segmented
          label="Level"
          small
          options={LEVEL_OPTIONS}
          value={chosenLevel}
          onchange={(level) => (chosenLevel = level)}
        />
      </div>
    {/if}
    <p class={result?.score ? 'verdict' : 'hint'} role="status">
      {report && result
        ? verdictOn(report, result)
        : 'The files most likely to need the fix appear here, the likeliest first.'}
    </p>
    {#if run && 'events' in run && report?.label}<WhyMissed
        trace={run}
        label={report.label}
        {repository}
      />{/if}
    {#if result}<Ranking
        {result}
        samples={spec?.agent?.samples ?? 1}
        {openFile}
        {fileHref}
        {gitHubLinks}
      />{/if}
    {@render children?.()}
    {#if fixLink}
      <p class="fix hint">
        <a href={fixLink} target="_blank" rel="noreferrer">See the real fix</a>
      </p>
    {/if}
  </Panel>

  {#if result?.score && hasScore}<ScorePanel score={result.score} level={result.level} />{/if}
</div>

<style>
  .results {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.625rem;
    min-height: 0;
  }

  .levels {
    margin-bottom: 0.5rem;
  }

  .verdict {
    font-weight: 600;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }

  .fix {
    margin-top: 0.35rem;
  }
</style>
