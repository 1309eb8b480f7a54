<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { fixLinkOf, resultAt, runName, type RunReport } from '../../../app/runs/run-report.ts';
  import { isPlayed } from '../../../explorers/person/player.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import Results from '../../components/run/Results.svelte';
  import SideBySide from '../../components/run/SideBySide.svelte';
  import StepsPanel from '../../components/run/StepsPanel.svelte';
  import { verdictOn } from '../../components/run/verdict.ts';
  import IssuePanel from '../../components/task/IssuePanel.svelte';
  import TaskPicker from '../../components/task/TaskPicker.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { NOTHING_BESIDE, type Play } from './play.svelte.ts';
  import RunBeside from './RunBeside.svelte';

  let { play, trace, report }: { play: Play; trace: Trace; report: RunReport } = $props();
  const { router, runner, openTask } = getApp();
  const { beside, besideId, others, nextUnseen } = $derived(play);
  const { repository, view } = $derived(openTask);
  const isBesideRunning = $derived(runner.active !== undefined && runner.trace?.id === besideId);
  const fixLink = $derived(fixLinkOf(report));

  const links = $derived({
    repository,
    fileHref: (file: string) => router.hrefTo('play', { file }),
    entityHref: (entity: string) => router.hrefTo('graph', { entity }),
  });

  const nameOf = (run: Pick<Trace, 'id' | 'spec'>) =>
    isPlayed(run.spec) ? 'You, another time' : runName(run);
  const timeOf = (startedAt: string) =>
    new Date(startedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });

  let verdict: HTMLElement;
  // The line that had the focus has gone, and so has a button that has done its work.
  $effect(() => {
    if (!isBesideRunning && document.activeElement === document.body) verdict.focus();
  });
</script>

<div class="toolbar hstack wrap">
  <TaskPicker />
  {#if report.status !== 'cancelled'}<RunBeside {play} isRunning={isBesideRunning} />{/if}
  <a class="button quiet" href={hrefOf('play', openTask.viewOfNewGame)}>Play it again</a>
  {#if nextUnseen}
    <a class="button" href={hrefOf('play', nextUnseen.view)}>Play a new task</a>
  {/if}
</div>

<div class={['panels vstack', { reading: view.file !== undefined }]}>
  {#if view.file !== undefined && repository}
    <FilePanel {repository} path={view.file} onclose={() => router.adjust({ file: undefined })} />
  {:else}
    <IssuePanel />
  {/if}

  <div class="runs flex-column">
    <div class="toolbar hstack wrap">
      <h2 tabindex="-1" bind:this={verdict}>{verdictOn(report, resultAt('file', report))}</h2>
      {#if beside && fixLink}
        <a class="button quiet" href={fixLink} target="_blank" rel="noreferrer">See the real fix</a>
      {/if}
      {#if others.length > 0}
        <label class="hstack">
          <span class="hint">Beside</span>
          <select
            value={besideId}
            onchange={({ currentTarget }) => router.adjust({ beside: currentTarget.value })}
          >
            <option value={NOTHING_BESIDE}>Nothing</option>
            {#each others as run (run.id)}
              <option value={run.id}>{nameOf(run)}, {timeOf(run.startedAt)}</option>
            {/each}
          </select>
        </label>
      {/if}
    </div>
    {#if play.besideProblem}<p class="notice danger" role="alert">{play.besideProblem}</p>{/if}

    {#if beside && !isBesideRunning}
      <div class="both">
        <SideBySide
          left={trace}
          right={beside}
          label={report.label}
          names={['You', nameOf(beside)]}
          {links}
        />
      </div>
    {:else}
      <div class="alone vstack">
        <StepsPanel {trace} {report} {links} />
        <Results
          run={trace}
          repository={links.repository}
          {report}
          openFile={view.file}
          fileHref={links.fileHref}
        />
      </div>
    {/if}
  </div>
</div>

<style>
  .toolbar {
    min-height: 2.25rem;
  }

  .toolbar > :global(:first-child) {
    margin-right: auto;
  }

  h2 {
    padding-left: 0.25rem;
    outline: none;
    font-size: var(--text-title);
    font-weight: 620;
    overflow-wrap: anywhere;
  }

  label {
    max-width: 18rem;
  }

  .panels,
  .alone {
    flex: 1;
    min-height: 0;
  }

  .panels {
    grid-template: minmax(0, 1fr) / minmax(0, 27fr) minmax(0, 73fr);
  }

  .reading {
    grid-template-columns: minmax(0, 44fr) minmax(0, 56fr);
  }

  .both {
    position: relative;
    overflow: auto;
  }

  .alone {
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(21rem, 40%);
  }

  @media (width < 60rem) {
    .panels,
    .alone {
      grid-template: none / minmax(0, 1fr);
    }

    .panels > :global(section) {
      max-height: 60dvh;
    }

    .panels:not(.reading) > :global(section),
    .alone > :global(section) {
      order: 1;
    }
  }
</style>
