<script lang="ts">
  import * as z from 'zod';
  import { graphProgress } from '../../../app/job.svelte.ts';
  import { Remembered } from '../../../app/remembered.svelte.ts';
  import { formatCount } from '../../../text/format.ts';
  import { eventsOf } from '../../../trace/events.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import IssuePanel from '../../components/task/IssuePanel.svelte';
  import WaitProgress from '../../components/WaitProgress.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Browse from './Browse.svelte';
  import Clock from './Clock.svelte';
  import Console from './Console.svelte';
  import DraftRanking from './DraftRanking.svelte';
  import type { Game } from './game.svelte.ts';

  const TOOLS = [
    { value: 'map', text: 'Map' },
    { value: 'shell', text: 'Shell' },
  ] as const;

  let { game, trace }: { game: Game; trace: Trace } = $props();
  const { runner, openTask } = getApp();
  const { task } = $derived(openTask);
  const tool = new Remembered('dowser.playWith', z.enum(['map', 'shell']), 'map');
  let isLeaving = $state(false);
</script>

{#if game.startedAt === undefined}
  <div class="waiting flex-column">
    <WaitProgress progress={graphProgress(runner.progress)} />
    <p class="hint">The clock starts once the tools are ready.</p>
    <button class="button small" onclick={() => runner.active?.cancel()}>Cancel</button>
  </div>
{:else}
  <div class="toolbar hstack wrap">
    <strong>{task?.reference.id ?? trace.spec.task.repo}</strong>
    <Clock startedAt={game.startedAt} />
    <span class="hint">{formatCount(eventsOf(trace.events, 'tool').length, 'call')}</span>
    <Segmented
      label="Explore with"
      small
      options={TOOLS}
      value={tool.value}
      onchange={(value) => (tool.value = value)}
    />
    <button class="button quiet" aria-haspopup="dialog" onclick={() => (isLeaving = true)}>Give up</button>
  </div>

  <div class="panels">
    <IssuePanel />
    {#if tool.value === 'map'}<Browse {game} events={trace.events} />{:else}<Console
        {game}
        events={trace.events}
      />{/if}
    <DraftRanking {game} events={trace.events} />
  </div>
{/if}

<Dialog title="Give up?" width="30rem" bind:open={isLeaving}>
  <p>
    {task?.label
      ? 'Giving up scores zero and shows you the answer. If you only stop, your ranking is dropped and the answer stays hidden for another try.'
      : 'Your steps are kept, without a ranking.'}
  </p>
  <div class="choices hstack wrap">
    <button class="button quiet" onclick={() => (isLeaving = false)}>Keep playing</button>
    <button class="button" onclick={() => runner.active?.cancel()}>Stop</button>
    {#if task?.label}<button class="button primary" onclick={() => game.giveUp()}>
        Show the answer
      </button>{/if}
  </div>
</Dialog>

<style>
  .waiting {
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 0.75rem;
    text-align: center;
  }

  .toolbar {
    gap: 0.25rem 1rem;
    padding-left: 0.875rem;
  }

  .toolbar button {
    margin-left: auto;
  }

  .panels {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 27fr) minmax(0, 48fr) minmax(0, 25fr);
    gap: 0.625rem;
    min-height: 0;
  }

  .choices {
    justify-content: end;
  }

  @media (width < 60rem) {
    .panels {
      grid-template: fit-content(32dvh) 54dvh auto / minmax(0, 1fr);
    }
  }
</style>
