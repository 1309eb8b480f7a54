<script lang="ts">
  import { lessonOf } from '../../../app/showcase/attempts.ts';
  import { messageOf } from '../../../text/errors.ts';
  import { formatDuration } from '../../../text/format.ts';
  import PlaceTag from '../../components/showcase/PlaceTag.svelte';
  import Frame from './Frame.svelte';
  import StageMap from './StageMap.svelte';
  import StageRanking from './StageRanking.svelte';
  import type { Story } from './stories.svelte.ts';
  import Waiting from './Waiting.svelte';

  const ROWS = 3;

  let { eyebrow, story, isRevealed }: { eyebrow: string; story: Story; isRevealed: boolean } = $props();
  const { task, repository, changed } = $derived(story);
  const gold = $derived(isRevealed ? changed : []);
</script>

<Frame
  eyebrow="{eyebrow} · {task.release}"
  title={task.title}
  note="Recorded runs on a real bug, with a model-written report. The bug was picked for its outcome."
>
  {#await story.attempts}
    <Waiting />
  {:then attempts}
    <div class="story">
      {#each attempts as { name, files, ms } (name)}
        <div class="card" role="group" aria-label={name}>
          <header>
            <h3>{name}</h3>
            <span class="hint">{formatDuration(ms)}</span>
          </header>
          <StageMap {repository} ranking={files.slice(0, ROWS)} {gold} />
          <StageRanking {files} rows={ROWS} {gold} />
          <p class="place">
            {#if isRevealed}<PlaceTag {files} {changed} />{/if}
          </p>
        </div>
      {/each}
      <p class="lesson" role="status">
        {isRevealed ? lessonOf(attempts, changed) : 'Which file did the real fix change?'}
      </p>
    </div>
  {:catch error}
    <Waiting problem={messageOf(error)} />
  {/await}
</Frame>

<style>
  .story {
    display: grid;
    grid-template: minmax(0, 1fr) auto / repeat(3, minmax(0, 1fr));
    gap: 0.6rem 1rem;
  }

  .card {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto 1.6rem / minmax(0, 1fr);
    gap: 0.4rem;
    padding: 0.6rem 0.9rem;
  }

  .card :global(ol) {
    --text-small: 0.85rem;
  }

  .card :global(ol + .hint) {
    display: none;
  }

  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }

  h3 {
    font-size: 1.2rem;
    font-weight: 650;
  }

  .lesson {
    grid-column: 1 / -1;
    font-weight: 600;
  }

  @media (width < 640px) {
    .story {
      grid-template: none / minmax(0, 1fr);
    }
  }
</style>
