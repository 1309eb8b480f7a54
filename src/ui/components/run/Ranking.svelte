<script lang="ts">
  import type { ScoredAnswer } from '../../../app/runs/run-report.ts';
  import FilePath from '../FilePath.svelte';
  import Icon from '../Icon.svelte';

  interface Props {
    result: ScoredAnswer;
    samples: number;
    openFile?: string;
    fileHref?: (path: string) => string;
    /** By location, its lines on GitHub. */
    gitHubLinks?: ReadonlyMap<string, string>;
  }

  let { result, samples, openFile, fileHref, gitHubLinks }: Props = $props();
  const { level, ranking, gold } = $derived(result);
  const missed = $derived(gold.filter((id) => !ranking.some((ranked) => ranked.id === id)));
</script>

{#snippet link(id: string)}
  <a href={fileHref?.(id)} aria-current={id === openFile}><FilePath path={id} /></a>
{/snippet}

{#if ranking.length > 0}
  <ol aria-label="Ranked {level}s">
    {#each ranking as { id, repairedFrom, missing, confidence }, at (id)}
      <li class={{ gold: gold.includes(id) }}>
        <span class="rank">{at + 1}</span>
        {#if missing}
          <FilePath path={id} /><span class="tag danger">no such {level}</span>
        {:else}
          {@render link(id)}
        {/if}
        {#if repairedFrom}<span class="tag" title="The model wrote {repairedFrom}">repaired</span>{/if}
        {#if gold.includes(id)}<span class="changed">changed</span>{/if}
        {#if confidence !== undefined}<span class="confidence hint">{confidence.toFixed(2)}</span>{/if}
        {#if gitHubLinks?.has(id)}
          <a
            class="outside"
            href={gitHubLinks.get(id)}
            target="_blank"
            rel="noreferrer"
            aria-label="Number {at + 1} on GitHub"
            title="Its lines on GitHub"
          >
            <Icon name="link" />
          </a>
        {/if}
      </li>
    {/each}
  </ol>
  {#if ranking[0]?.confidence !== undefined}
    <p class="hint">Confidence is 1 ÷ rank, summed over {samples} samples.</p>
  {/if}
{/if}

{#if missed.length > 0}
  <ul aria-label="Changed {level}s that were missed">
    {#each missed as id (id)}
      <li class="gold"><span class="rank">–</span>{@render link(id)}<span class="changed">missed</span></li>
    {/each}
  </ul>
{/if}

<style>
  ol,
  ul {
    margin: 0.4rem -0.4rem 0;
    padding: 0;
    list-style: none;
  }

  li {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: 1.5625rem;
    padding: 0 0.4rem;
    border-radius: 0.35rem;
  }

  li:has(a[href]:hover, [aria-current='true']) {
    background: var(--sunken);
  }

  li.gold {
    background: var(--gold-soft);
  }

  li > :global(code),
  li a {
    display: flex;
    flex: 1;
    min-width: 0;
    padding-block: 0.15rem;
    color: inherit;
    text-decoration: none;
  }

  li .outside {
    flex: none;
    padding: 0.25rem;
    color: var(--accent);
  }

  .rank {
    flex: none;
    width: 1.1rem;
    color: var(--muted);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    text-align: end;
  }

  .changed {
    color: var(--gold);
    font-size: 0.75rem;
    font-weight: 600;
  }

  .confidence {
    font-variant-numeric: tabular-nums;
  }
</style>
