<script lang="ts">
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import MapPanel from '../../components/repository/MapPanel.svelte';
  import Panel from '../../components/Panel.svelte';
  import Results from '../../components/run/Results.svelte';
  import StepsPanel from '../../components/run/StepsPanel.svelte';
  import IssuePanel from '../../components/task/IssuePanel.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';
  import ExamTag from './ExamTag.svelte';

  let { build }: { build: Build } = $props();
  const { router, runner, openTask } = getApp();
  const { trace, report, repository, view } = $derived(openTask);
  const fileHref = (file: string) => router.hrefTo('build', { file });
  const entityHref = (entity: string) => router.hrefTo('graph', { entity });
</script>

{#if view.file !== undefined && repository}
  <FilePanel {repository} path={view.file} onclose={() => router.adjust({ file: undefined })} />
{:else}
  <div class="quarters folds">
    <IssuePanel><ExamTag {build} /></IssuePanel>
    {#key trace?.id}<Results run={trace} {repository} {report} {fileHref} hasScore={false} />{/key}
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
      <Panel title="Steps">
        <p class="hint">Press <strong>Run</strong>. Each call and each <code>note()</code> appears here.</p>
      </Panel>
    {/if}
    <MapPanel
      {repository}
      whenEmpty="The map appears once there is a repository."
      events={trace?.events ?? []}
      {report}
      onopen={(file) => router.show('build', { ...view, file })}
      onretry={() => openTask.reopen()}
    />
  </div>
{/if}

<style>
  .quarters {
    display: grid;
    grid-template: repeat(2, minmax(0, 1fr)) / repeat(2, minmax(0, 1fr));
    gap: 0.625rem;
    min-height: 0;

    @media (width < 60rem) {
      grid-auto-rows: 20rem;
    }
  }
</style>
