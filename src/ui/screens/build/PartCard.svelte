<script lang="ts">
  import { tasksByRepository } from '../../../datasets/task-groups.ts';
  import type { Part } from '../../../datasets/task-groups.ts';
  import type { Match } from '../../../experiments/practice.ts';
  import { formatDifference, formatPoints } from '../../../scoring/wording.ts';
  import { formatCount } from '../../../text/format.ts';
  import Icon from '../../components/Icon.svelte';
  import type { Build } from './build.svelte.ts';

  const SIGNIFICANCE = 0.05;

  let { build, part, match }: { build: Build; part: Part; match?: Match } = $props();
  const isExam = $derived(part === 'exam');
  const tasks = $derived(build.ready[part]);
  const repos = $derived(tasksByRepository(build.split[part]).map(([{ repo }]) => repo.replace(/.*\//, '')));
  const isRunning = $derived(build.running === part);
  const done = $derived(match?.tasks.length ?? 0);
  const [own = 0, rival = 0] = $derived([match?.own.metrics.mrr, match?.rival.metrics.mrr]);
  const isScoutsTurn = $derived(build.experiments.runner.active?.id === build.rival?.experiment.id);
</script>

<section class="vstack tight" aria-label={isExam ? 'Exam' : 'Practice'}>
  <div class="hstack">
    <h3>{isExam ? 'Exam' : 'Practice'}</h3>
    <!-- One button, so that the keyboard's focus stays on it. -->
    <button
      class={['button small', { primary: !isExam && !isRunning }]}
      disabled={!isRunning && (tasks.length === 0 || build.experiments.runner.active !== undefined)}
      onclick={({ detail: clicks }) => clicks < 2 && (isRunning ? build.stop() : build.run(part))}
    >
      <Icon name={isRunning ? 'stop' : 'play'} />
      {#if isRunning}Cancel{:else}{isExam ? 'Take the exam' : 'Run the practice'}{/if}
    </button>
  </div>
  <p class="hint ellipsis" title={repos.join(', ')}>
    {#if repos.length === 0}
      The dataset has one repository, so it has no exam.
    {:else}
      {formatCount(tasks.length, 'task')} from {repos.join(', ')}
    {/if}
  </p>

  {#if isRunning}
    <progress aria-label="Tasks done" value={done} max={tasks.length}></progress>
    <p class="hint">{isScoutsTurn ? 'Scout goes first.' : `${done} of ${tasks.length}`}</p>
  {/if}
  {#if match}
    <p class="score">
      <strong>{formatPoints(own)}</strong>
      <span class={['tag', { accent: own > rival, danger: own < rival }]}>
        {formatDifference(own - rival)}
      </span>
      <span class="hint">scout {formatPoints(rival)}</span>
    </p>
    <p role={isRunning ? undefined : 'status'}>
      {match.wins} won, {match.losses} lost, {match.ties} tied{done < tasks.length
        ? `, of the ${done} run`
        : ''}.
      {#if match.wins + match.losses > 0 && !isRunning}
        <span class="hint">
          {match.p < SIGNIFICANCE ? 'Unlikely to be chance.' : 'That could be chance.'}
        </span>
      {/if}
    </p>
  {:else if !isRunning}
    <p class="hint">
      {isExam
        ? 'Other repositories, to test on once you have finished tuning.'
        : 'Tune on these as often as you like.'}
    </p>
  {/if}
  {#if isExam && build.examCount > 0}
    <p class="hint">
      Taken {formatCount(build.examCount, 'time')}.
      {#if build.examCount > 1}The best of several tries flatters you.{/if}
    </p>
  {/if}
</section>

<style>
  section {
    align-content: start;
    padding: 0.6rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  h3 {
    margin-right: auto;
    font-size: var(--text-body);
  }

  .score strong {
    margin-right: 0.25rem;
    font-size: 1.75rem;
    line-height: 1;
  }
</style>
