<script lang="ts">
  import { hrefOfRun, reportOn } from '../../../app/runs/run-report.ts';
  import { summarize } from '../../../trace/summary.ts';
  import MissingSnapshot from '../../components/task/MissingSnapshot.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import GameView from './GameView.svelte';
  import Lobby from './Lobby.svelte';
  import { Play } from './play.svelte.ts';
  import Review from './Review.svelte';

  const app = getApp();
  const { router, runner, openTask } = app;
  const play = new Play(app);
  const { view } = $derived(openTask);
  const { game, trace } = $derived(play);
  const report = $derived(
    trace && (openTask.report ?? reportOn(trace.spec, summarize(trace.events), false, view.taskDataset)),
  );
  const isOver = $derived(report && !['running', 'interrupted'].includes(report.status));
  const isRunLoading = $derived(
    view.run !== undefined && !trace && !openTask.trace && !openTask.addressProblem,
  );
  const isLoading = $derived(isRunLoading || (!openTask.isOwn && !openTask.task));

  const unsaved = $derived(runner.saveProblem && `This run is not saved. ${runner.saveProblem}`);
  const problem = $derived(play.refusal ?? openTask.addressProblem ?? unsaved);

  // However the task was come back to, it shows the game that is going on.
  $effect(() => {
    if (game && runner.trace && (view.run !== runner.trace.id || view.again))
      router.adjust({ run: runner.trace.id, again: undefined });
  });
</script>

<div class="full-screen">
  {#if runner.active && runner.trace && !game && runner.trace.id !== view.beside}
    <p class="notice" role="status">
      Another run is going on, and one runs at a time. <a href={hrefOfRun(runner.trace)}>Go to it</a>
    </p>
  {/if}
  <MissingSnapshot />
  {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}

  {#if trace && report && isOver}
    {#key trace.id}<Review {play} {trace} {report} />{/key}
  {:else if game && trace}
    <GameView {game} {trace} />
  {:else if !isLoading}
    <Lobby {play} {report} />
  {/if}
</div>
