<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { hrefOfRun, type RunReport } from '../../../app/runs/run-report.ts';
  import { formatCount } from '../../../text/format.ts';
  import Icon from '../../components/Icon.svelte';
  import IssuePanel from '../../components/task/IssuePanel.svelte';
  import TaskPicker from '../../components/task/TaskPicker.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Play } from './play.svelte.ts';

  /** `report` is of a played run on show that is not over. */
  let { play, report }: { play: Play; report?: RunReport } = $props();
  const { runner, openTask } = getApp();
  const { trace, unfinished, nextUnseen } = $derived(play);
  const isScored = $derived(openTask.task?.label !== undefined);
  const cannotStart = $derived(runner.active !== undefined || (!openTask.isOwn && !openTask.repository));

  /** Unless the user is already somewhere, such as in the task picker. */
  function focusIfIdle(button: HTMLElement) {
    if (!cannotStart && document.activeElement === document.body) button.focus();
  }
</script>

<TaskPicker />

<div class={['lobby folds', { own: openTask.isOwn }]}>
  {#if openTask.isOwn}<IssuePanel />{/if}

  <section aria-label="Before you start">
    {#if report?.status === 'running'}
      <h2>This game is going on in another tab</h2>
      <p>Finish it there, or close that tab to go on with it here.</p>
    {:else if trace && report}
      <h2>Your game is paused</h2>
      <p>
        The tab was closed or reloaded after {formatCount(report.cost.toolCalls, 'call')}. Your steps and your
        ranking are kept, and the clock goes on from where it stopped.
      </p>
      <div class="actions hstack wrap">
        <button
          class="button primary"
          disabled={cannotStart}
          onclick={() => play.start(trace)}
          {@attach focusIfIdle}
        >
          <Icon name="play" />Continue
        </button>
        <button class="button" disabled={cannotStart} onclick={() => play.start()}>Start again</button>
      </div>
    {:else}
      <h2>Be the explorer</h2>
      <p>
        Click files on the map, and search their text. Or switch to the shell, for the very tools that a model
        has.
      </p>
      <ol class="vstack tight">
        <li>Read the issue{openTask.isOwn ? '' : ', which appears when the clock starts'}.</li>
        <li>Search the repository, and open the files that look likely.</li>
        <li>Rank the files that you think the fix changes, the likeliest first.</li>
        <li>
          Answer, and see your {isScored ? 'score and your path' : 'path'} beside another explorer's.
        </li>
      </ol>
      {#if !isScored}
        <p class="hint">This issue has no labels, so you are timed and traced, but not scored.</p>
      {/if}
      {#if unfinished}
        <p class="notice">
          You left a game of this task unfinished. <a href={hrefOfRun(unfinished)}>Go back to it</a>
        </p>
      {/if}
      {#if play.isSeen}
        <p class="notice">
          This browser has a scored run of this task, so you may know the answer.
          {#if nextUnseen}
            <a href={hrefOf('play', nextUnseen.view)}>Take a task that you have not seen</a>
          {/if}
        </p>
      {/if}
      <div class="actions hstack wrap">
        <button
          class="button primary"
          disabled={cannotStart}
          onclick={() => play.start()}
          {@attach focusIfIdle}
        >
          <Icon name="play" />Start the clock
        </button>
        {#if openTask.task}<span class="hint">in {openTask.task.release}</span>{/if}
      </div>
    {/if}
  </section>
</div>

<style>
  .lobby {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: 0.625rem;
    min-height: 0;
  }

  .own {
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  }

  section {
    display: grid;
    grid-template-columns: minmax(0, 33rem);
    place-content: safe center;
    gap: 0.875rem;
    padding: 1.5rem 1.25rem 3rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
    background: var(--surface);
  }

  h2 {
    font-size: 1.5rem;
    font-weight: 650;
    letter-spacing: -0.015em;
  }

  ol {
    margin: 0;
    padding-left: 1.4rem;
  }

  li::marker {
    color: var(--accent);
    font-weight: 650;
  }

  .actions {
    gap: 0.75rem;
    margin-top: 0.25rem;
  }

  .primary :global(svg) {
    fill: currentColor;
  }
</style>
