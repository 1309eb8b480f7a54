<script lang="ts">
  import { hrefOfRun } from '../../../app/runs/run-report.ts';
  import Lazy from '../../components/Lazy.svelte';
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import MapPanel from '../../components/repository/MapPanel.svelte';
  import Results from '../../components/run/Results.svelte';
  import RunLayout from '../../components/run/RunLayout.svelte';
  import StepsPanel from '../../components/run/StepsPanel.svelte';
  import IssuePanel from '../../components/task/IssuePanel.svelte';
  import MissingSnapshot from '../../components/task/MissingSnapshot.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import EarlierExplorer from './EarlierExplorer.svelte';
  import { Explore } from './explore.svelte.ts';
  import FirstLook from './FirstLook.svelte';
  import NextRun from './NextRun.svelte';
  import SandboxNotice from './SandboxNotice.svelte';
  import TimeEstimate from './TimeEstimate.svelte';
  import Toolbar from './Toolbar.svelte';

  const app = getApp();
  const { router, runner, openTask } = app;
  const explore = new Explore(app);
  const { trace, report, repository, view } = $derived(openTask);

  const unsaved = $derived(runner.saveProblem && `The last run is not saved. ${runner.saveProblem}`);
  const problem = $derived(openTask.refusal ?? openTask.addressProblem ?? unsaved);
  const fileHref = (file: string) => router.hrefTo('explore', { file });
  const entityHref = (entity: string) => router.hrefTo('graph', { entity });

  const showsTerminal = $derived(explore.showsTerminal && view.file === undefined);
  let terminalButton = $state<HTMLButtonElement>();

  function toggleTerminal() {
    explore.showsTerminal = !showsTerminal;
    router.adjust({ file: undefined });
    terminalButton?.focus();
  }
</script>

<div class="full-screen">
  <Toolbar {explore} />
  <TimeEstimate />
  <SandboxNotice {explore} />
  <EarlierExplorer {explore} />
  <MissingSnapshot hasRun />
  {#if runner.active && runner.trace && !openTask.isLive}
    <p class="notice" role="status">
      Another run is going on, and one runs at a time.
      <a href={hrefOfRun(runner.trace)}>Watch it</a>
    </p>
  {/if}
  {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}

  <RunLayout instead={repository && (view.file !== undefined || showsTerminal) ? fileOrTerminal : undefined}>
    {#snippet first()}
      <IssuePanel>
        {#if repository}
          <button
            bind:this={terminalButton}
            class="button small"
            title="Run the issue's reproduction"
            aria-expanded={showsTerminal}
            onclick={toggleTerminal}
          >
            Terminal
          </button>
        {/if}
      </IssuePanel>
    {/snippet}

    <MapPanel
      {repository}
      whenEmpty={openTask.isOwn
        ? 'Add a repository, and its map appears here.'
        : "The map appears once the task's snapshot is here."}
      events={trace?.events ?? []}
      {report}
      onopen={(file) => router.show('explore', { ...view, file })}
      onretry={() => openTask.reopen()}
    />
    {#if trace && report}
      {#key trace.id}
        <StepsPanel
          {trace}
          {report}
          runner={openTask.isLive ? runner : undefined}
          links={{ repository, fileHref, entityHref }}
        />
      {/key}
    {:else}
      <NextRun />
    {/if}

    {#snippet last()}
      {#key trace?.id}
        <Results run={trace} {repository} {report} openFile={view.file} {fileHref}>
          {#if openTask.isLive && runner.progress && repository}<FirstLook
              {repository}
              issue={openTask.toRun().issue}
            />{/if}
        </Results>
      {/key}
    {/snippet}
  </RunLayout>
</div>

{#snippet fileOrTerminal()}
  {#if view.file !== undefined && repository}
    <FilePanel {repository} path={view.file} onclose={() => router.adjust({ file: undefined })} />
  {:else if showsTerminal && repository}
    <Lazy module={import('./terminal/TerminalPanel.svelte')} name="The terminal">
      {#snippet children(TerminalPanel)}
        <TerminalPanel snapshot={repository.id} issue={openTask.toRun().issue} onclose={toggleTerminal} />
      {/snippet}
    </Lazy>
  {/if}
{/snippet}
