<script lang="ts">
  import type { Snippet } from 'svelte';
  import { runName } from '../../../app/runs/run-report.ts';
  import { formatCount } from '../../../text/format.ts';
  import StageMap from './StageMap.svelte';
  import type { Talk } from './talk.svelte.ts';

  /** `children` are the buttons, which paper does not have. */
  let { talk, children }: { talk: Talk; children?: Snippet } = $props();
  const { cast } = $derived(talk);
  const { repository, task } = $derived(cast ? talk : talk.stories.win);
</script>

<div class="title">
  <div class="words">
    <p class="brand"><img src="icon.svg" alt="" />Dowser</p>
    <h2>Which files will the <em>fix</em> touch?</h2>
    <p class="cast">
      {#if cast}
        <b>{runName(cast.lead)}</b>
        {#if cast.rival}against <b>{runName(cast.rival)}</b>{/if}
      {:else}
        And how much should you pay to find out?
      {/if}
    </p>
    {#if children}
      <div class="actions">{@render children()}</div>
      <p class="hint"><kbd>→</kbd> next <kbd>←</kbd> back <kbd>N</kbd> notes <kbd>F</kbd> full screen</p>
    {/if}
    {#if cast?.notice}<p class="notice" role="status">{cast.notice}</p>{/if}
  </div>
  <figure class="card">
    <StageMap {repository} />
    <figcaption class="hint">
      {task?.release ?? cast?.lead.spec.task.repo}, before the fix{#if repository?.fileCount}: {formatCount(
          repository.fileCount,
          'file',
        )}{/if}
    </figcaption>
  </figure>
</div>

<style>
  .title {
    display: grid;
    grid-template-columns: 1.1fr 1fr;
    align-items: center;
    gap: 3rem;
  }

  .words {
    display: grid;
    gap: 1.2rem;
  }

  .brand {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    font-size: 1.4rem;
    font-weight: 680;
  }

  img {
    width: 2rem;
  }

  h2 {
    font-size: 4.2rem;
    font-weight: 720;
    line-height: 1.04;
    letter-spacing: -0.04em;
  }

  em {
    color: var(--accent);
    font-style: normal;
  }

  .cast {
    color: var(--muted);
    overflow-wrap: anywhere;
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6rem;
    font-size: 1rem;
  }

  kbd {
    padding: 0 0.35rem;
    border: 1px solid var(--line-strong);
    border-radius: 0.3rem;
    font-family: inherit;
  }

  kbd + kbd {
    margin-left: 0.6rem;
  }

  figure {
    display: grid;
    grid-template-rows: 1fr auto;
    gap: 0.5rem;
    height: 26rem;
    margin: 0;
    padding: 0.8rem;
  }

  @media (width < 640px) {
    .title {
      grid-template-columns: 1fr;
      gap: 1.5rem;
    }

    h2 {
      font-size: 2.8rem;
    }

    figure {
      height: auto;
    }
  }
</style>
