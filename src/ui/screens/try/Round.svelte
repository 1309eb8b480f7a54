<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { SetTask } from '../../../app/task-sets.svelte.ts';
  import { baseName } from '../../../snapshot/paths.ts';
  import { formatList } from '../../../text/format.ts';
  import Lazy from '../../components/Lazy.svelte';
  import Bug from './Bug.svelte';
  import Guessers from './Guessers.svelte';
  import GuessMap from './GuessMap.svelte';
  import { Round } from './round.svelte.ts';

  let { task }: { task: SetTask } = $props();
  const round = untrack(() => new Round(task));
  let heading: HTMLElement;

  const [title, lead] = $derived(
    {
      guess: [
        'Before anyone can fix a bug, they have to find the file.',
        'Dowser shows how well programs do that search, and what each one costs. Have a go yourself first.',
      ],
      watch: [
        'Now three programs try, cheapest first.',
        'Each had the same report and the same files. These are recordings of real runs.',
      ],
      fix: [
        `The fix was in ${formatList(round.changed.map(baseName))}.`,
        `The project’s own developers made it, and the programs were not told.${round.changed.length > 1 ? ' Any one of these files counts.' : ''}`,
      ],
    }[round.stage],
  );

  async function goTo(stage: Round['stage']) {
    round.stage = stage;
    await tick();
    heading.focus({ preventScroll: true });
    heading.closest('main')?.scrollTo(0, 0);
  }
</script>

<header>
  <h2 bind:this={heading} tabindex="-1">{title}</h2>
  <p>{lead}</p>
</header>

{#if round.stage === 'fix'}
  <Lazy module={import('./Outcome.svelte')} name="The fix">
    {#snippet children(Outcome)}<Outcome {round} />{/snippet}
  </Lazy>
{:else}
  <div class="halves folds">
    {#if round.stage === 'guess'}
      <Bug {task} />
    {:else}
      <Guessers {round}>
        <button class="button primary" onclick={() => goTo('fix')}>Show the real fix</button>
      </Guessers>
    {/if}
    <GuessMap {round} ondone={() => goTo('watch')} />
  </div>
{/if}

<style>
  h2 {
    outline: 0;
    font-size: clamp(1.5rem, 3.1vw, 2.25rem);
    font-weight: 720;
    letter-spacing: -0.03em;
    line-height: 1.15;
    overflow-wrap: anywhere;
  }

  p {
    margin-top: 0.35rem;
    color: var(--muted);
    font-size: 1.0625rem;
    line-height: 1.35;
  }

  .halves {
    display: grid;
    flex: 1 0 26rem;
    grid-template: minmax(0, 1fr) / minmax(0, 2fr) minmax(0, 3fr);
    gap: 0.875rem;
    max-height: 46rem;
    contain: size;
  }

  @media (width < 60rem) {
    .halves {
      flex: none;
      max-height: none;
      contain: none;
    }
  }
</style>
