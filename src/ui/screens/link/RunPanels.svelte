<script lang="ts">
  import { describeDifference } from '../../../share/run/wording.ts';
  import { splitIssue } from '../../../trace/task.ts';
  import Markdown from '../../components/Markdown.svelte';
  import Panel from '../../components/Panel.svelte';
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import MapPanel from '../../components/repository/MapPanel.svelte';
  import Fold from '../../components/run/Fold.svelte';
  import Results from '../../components/run/Results.svelte';
  import RunLayout from '../../components/run/RunLayout.svelte';
  import StepsPanel from '../../components/run/StepsPanel.svelte';
  import type { ReceivedLink } from './link.svelte.ts';
  import type { ReplayedRun } from './replayed-run.svelte.ts';

  let { replayed, link }: { replayed: ReplayedRun; link: ReceivedLink } = $props();
  const { run, task, issue, repository, replaying, trace, report } = $derived(replayed);
  const { title, body } = $derived(splitIssue(issue ?? 'This version does not have the issue.'));
  const difference = $derived(
    replaying.result?.verdict === 'differs' ? replaying.result.difference : undefined,
  );
  const { file } = $derived(link.view);
  const fileHref = $derived(repository && ((file: string) => link.hrefTo({ file })));

  /** Within the steps alone: scrollIntoView would move a phone's page away from the verdict too. */
  function reveal(remark: HTMLElement) {
    const steps = remark.closest('ol')?.parentElement;
    if (!steps) return;
    steps.scrollTop +=
      remark.getBoundingClientRect().top - steps.getBoundingClientRect().top - steps.clientHeight / 2;
  }
</script>

{#snippet caveat()}{task?.set.dataset.caveat} {task?.set.dataset.credit}{/snippet}

{#snippet differs()}
  {#if difference}
    <p class="notice danger" {@attach reveal}>
      <strong>Step {difference.step} differs.</strong>
      {describeDifference(difference)}
    </p>
    {#if difference.sent !== undefined}
      <Fold text={difference.sent}>{#snippet summary()}<span>What the sender had</span>{/snippet}</Fold>
    {/if}
  {/if}
{/snippet}

{#snippet reading()}
  {#if file !== undefined && repository}
    <FilePanel {repository} path={file} onclose={() => link.show({ file: undefined })} />
  {/if}
{/snippet}

<RunLayout instead={file !== undefined && repository ? reading : undefined}>
  {#snippet first()}
    <Panel title="Issue" footer={task?.set.dataset.caveat ? caveat : undefined}>
      {#snippet aside()}<span class="tag">
          {(task?.release ?? run.spec.task.repo).slice(0, 40)}
        </span>{/snippet}
      <h3>{title}</h3>
      <Markdown source={body} />
    </Panel>
  {/snippet}

  {#if repository}
    <MapPanel
      {repository}
      whenEmpty=""
      events={trace?.events ?? []}
      {report}
      onopen={(file) => link.show({ file })}
      onretry={() => replayed.again()}
    />
  {/if}
  {#if trace && report}
    {#key trace}
      <StepsPanel
        {trace}
        {report}
        links={{ fileHref }}
        remark={difference && { after: difference.event, content: differs }}
      />
    {/key}
  {:else}
    <Panel title="Steps" scrolls={false}>
      {#if replaying.isRunning}
        <div class="waiting hstack">
          <progress aria-label="Replaying" value={replaying.progress?.fraction ?? 0}></progress>
          <button class="button small" onclick={() => (replayed.isCancelled = true)}>Cancel</button>
        </div>
      {/if}
    </Panel>
  {/if}

  {#snippet last()}<Results run={trace ?? run} {repository} {report} openFile={file} {fileHref} />{/snippet}
</RunLayout>

<style>
  h3 {
    margin-bottom: 0.5rem;
    font-size: var(--text-title);
    font-weight: 620;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }

  .waiting {
    gap: 0.75rem;
  }
</style>
