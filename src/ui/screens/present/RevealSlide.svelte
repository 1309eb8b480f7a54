<script lang="ts">
  import { baseName } from '../../../snapshot/paths.ts';
  import { formatCount, formatDuration } from '../../../text/format.ts';
  import { sideOf, type ComparedRun } from '../../components/run/side.ts';
  import type { Cast } from './cast.ts';
  import Frame from './Frame.svelte';
  import StageMap from './StageMap.svelte';
  import StageRanking from './StageRanking.svelte';
  import type { Talk } from './talk.svelte.ts';

  let { talk, cast, step }: { talk: Talk; cast: Cast; step: number } = $props();
  const label = $derived(step > 0 ? talk.task?.label : undefined);
  const gold = $derived(label?.gold_files ?? []);
  const sides = $derived([cast.lead, cast.rival].flatMap((trace) => (trace ? sideOf(trace, label) : [])));
  const title = $derived.by(() => {
    if (!talk.task?.label) return 'The answers. This issue has no labels.';
    if (!label) return 'Which files did the real fix change?';
    const named = gold.length > 2 ? formatCount(gold.length, 'file') : gold.map(baseName).join(' and ');
    return `The fix changed ${named}`;
  });

  const rankingOf = ({ report }: ComparedRun) => report.ranking.map(({ path }) => path);
</script>

<Frame
  eyebrow="The reveal"
  {title}
  note={label ? `Changed, and outlined in gold: ${gold.join(', ')}` : 'No explorer can see the fix.'}
>
  {#snippet aside()}
    {#if !label && talk.task?.label}<button class="button primary" onclick={() => talk.move(1)}>
        Reveal
      </button>{/if}
  {/snippet}
  <div class="sides">
    {#each sides as side (side.trace.id)}
      {const { name, report, result } = $derived(side)}
      <div class="card" role="group" aria-label={name}>
        <header class="hstack">
          <h3>{name}</h3>
          {#if !label}<span class="hint">{formatDuration(report.cost.agentMs)}</span>
          {:else if result.firstHit}<span class="tag gold">Found at {result.firstHit}</span>
          {:else}<span class="tag danger">Missed</span>{/if}
        </header>
        <StageMap repository={talk.repository} ranking={rankingOf(side)} {gold} />
        <div class="answer">
          {#if report.status === 'answered'}<StageRanking files={rankingOf(side)} rows={3} {gold} />
          {:else}<p>No answer. {report.message}</p>{/if}
        </div>
      </div>
    {/each}
  </div>
</Frame>

<style>
  .sides {
    display: grid;
    grid-template-rows: minmax(0, 1fr);
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 1rem;
  }

  .card {
    display: grid;
    grid-template: 1.9rem minmax(0, 1fr) auto / minmax(0, 1fr);
    gap: 0.6rem;
    padding: 0.8rem 1rem 0.6rem;
  }

  header {
    justify-content: space-between;
    white-space: nowrap;
  }

  h3 {
    overflow: hidden;
    font-size: 1.3rem;
    font-weight: 650;
    text-overflow: ellipsis;
  }

  .tag {
    padding: 0.1rem 0.8rem;
    font-size: 1.2rem;
    font-weight: 680;
    animation: pop 0.4s ease-out;
  }

  .answer {
    height: 6.9rem;
    padding-inline: 0.4rem;
    margin-inline: -0.4rem;
    overflow: hidden;
  }

  @keyframes pop {
    from {
      opacity: 0;
      scale: 0.7;
    }
  }

  @media (width < 640px) {
    .sides {
      grid-template-rows: none;
      grid-auto-flow: row;
    }
  }
</style>
