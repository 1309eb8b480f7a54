<script lang="ts">
  import { hrefOf, OWN_TASK } from '../../../app/route.ts';
  import { lessonOf } from '../../../app/showcase/attempts.ts';
  import { LADDER_BENCHMARK } from '../../../app/showcase/ladder.ts';
  import { PICKED } from '../../../app/showcase/picked.ts';
  import { STARTER_SET } from '../../../app/task-sets.svelte.ts';
  import TheFix from '../../components/run/TheFix.svelte';
  import Ladder from '../../components/showcase/Ladder.svelte';
  import Guessers from './Guessers.svelte';
  import type { Round } from './round.svelte.ts';

  const WAYS_ON = [
    {
      href: hrefOf('explore', { task: OWN_TASK }),
      title: 'Use your own code',
      about: 'Paste a GitHub issue, or drop in a folder and describe a bug.',
    },
    {
      href: hrefOf('build', {}),
      title: 'Build a better search',
      about: 'Write your idea in ten lines, and see whether it beats scout.',
    },
    {
      href: hrefOf('compare', { dataset: LADDER_BENCHMARK }),
      title: 'Compare what money buys',
      about: 'Pay for the large model only where scout is unsure.',
    },
  ];

  let { round }: { round: Round } = $props();
  const { task, repository, attempts, changed } = $derived(round);
  const { tasks } = STARTER_SET;
  const next = $derived(tasks[(tasks.indexOf(task) + 1) % tasks.length]);
</script>

<div class="halves folds">
  <Guessers {round}><p class="lesson">{lessonOf(attempts, changed)}</p></Guessers>
  <div class="card fix">
    {#if task.label}<TheFix label={task.label} {repository} />{/if}
  </div>
</div>

<section class="card ladder vstack tight" aria-label="Over many bugs">
  <h3>One bug proves little. Over many, a better method helps most, and money adds the rest.</h3>
  <Ladder />
  <p class="hint">
    {#if task.reference.id === PICKED.first}We picked the bug above because the small model helps on it.{/if}
    Over many, the small model does about as well as scout. The large one is in a data centre: it is Claude-3.5,
    as researchers ran it on a public set of bugs (LocAgent, on SWE-bench Lite).
    <a href={hrefOf('try', { bug: next?.reference.id })}>Guess another bug</a>
  </p>
</section>

<nav class="ways folds" aria-label="Where next">
  {#each WAYS_ON as { href, title, about } (href)}
    <a class="card" {href}><strong>{title}</strong><span>{about}</span></a>
  {/each}
</nav>

<style>
  .halves,
  .ways {
    display: grid;
    gap: 0.875rem;
  }

  .halves {
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  }

  .ways {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }

  .fix,
  .ladder,
  .ways a {
    padding: 0.7rem 0.875rem;
  }

  .fix :global(.code) {
    height: 17rem;
  }

  .lesson {
    font-weight: 550;
    line-height: 1.35;
  }

  h3,
  strong {
    font-size: var(--text-title);
    font-weight: 620;
    line-height: 1.35;
  }

  .ways a {
    display: grid;
    align-content: start;
    text-decoration: none;
  }

  .ways a:hover {
    border-color: var(--accent);
  }

  strong::after {
    content: ' →' / '';
  }

  span {
    color: var(--muted);
  }
</style>
