<script lang="ts">
  import { flushSync } from 'svelte';
  import { MAX_ANSWER_LENGTH } from '../../../explorers/replies.ts';
  import { eventsOf, type RunEvent } from '../../../trace/events.ts';
  import FilePath from '../../components/FilePath.svelte';
  import Icon from '../../components/Icon.svelte';
  import Panel from '../../components/Panel.svelte';
  import type { Game } from './game.svelte.ts';

  const MAX_SUGGESTED = 8;

  let { game, events }: { game: Game; events: readonly RunEvent[] } = $props();
  const { ranking } = $derived(game);
  let answerButton: HTMLElement;

  const recent = $derived.by(() => {
    const calls = eventsOf(events, 'tool').reverse();
    const paths = [...new Set(calls.flatMap(({ read, seen }) => [...read, ...seen]))];
    return paths.filter((path) => !ranking.includes(path)).slice(0, MAX_SUGGESTED);
  });

  /** A row that moves or goes would drop the keyboard's focus. */
  function keepingFocus(change: () => void) {
    return ({ currentTarget: button }: { currentTarget: HTMLElement }) => {
      const row = button.closest('li');
      const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.lastElementChild;
      flushSync(change);
      const target = [button, neighbour].find((element) => element?.isConnected);
      (target instanceof HTMLElement ? target : answerButton).focus();
    };
  }
</script>

<Panel title="Your ranking">
  {#snippet aside()}
    <button
      class={['button small', { primary: ranking.length > 0 }]}
      bind:this={answerButton}
      onclick={() => game.handIn()}
    >
      Answer
    </button>
  {/snippet}

  {#if ranking.length === 0}
    <p class="hint">The files that you rank appear here. Put the likeliest first.</p>
  {/if}
  <ol aria-label="Your ranking">
    {#each ranking as id, at (id)}
      <li>
        <span class="hint">{at + 1}</span>
        <FilePath path={id} />
        <button
          class="button quiet small up"
          aria-label="Move {id} up"
          aria-disabled={at === 0}
          onclick={keepingFocus(() => game.place(id, Math.max(0, at - 1)))}
        >
          <Icon name="down" />
        </button>
        <button
          class="button quiet small"
          aria-label="Move {id} down"
          aria-disabled={at === ranking.length - 1}
          onclick={keepingFocus(() => game.place(id, at + 1))}
        >
          <Icon name="down" />
        </button>
        <button
          class="button quiet small"
          aria-label="Remove {id}"
          onclick={keepingFocus(() => game.remove(id))}
        >
          <Icon name="close" />
        </button>
      </li>
    {/each}
  </ol>

  {#if recent.length > 0 && ranking.length < MAX_ANSWER_LENGTH}
    <h3 class="eyebrow">Came up lately</h3>
    <ul>
      {#each recent as path (path)}
        <li>
          <FilePath {path} />
          <button
            class="button small"
            aria-label="Rank {path}"
            onclick={keepingFocus(() => game.place(path))}
          >
            Rank
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</Panel>

<style>
  ol,
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    height: 2rem;
  }

  li > :global(code) {
    flex: 1;
    margin-right: 0.25rem;
  }

  li > .hint {
    flex: 0 0 1.25rem;
    font-variant-numeric: tabular-nums;
  }

  li > .quiet {
    padding: 0 0.2rem;
  }

  .up {
    rotate: 180deg;
  }

  [aria-disabled='true'] {
    opacity: 0.35;
  }

  h3 {
    margin: 0.75rem 0 0.25rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
</style>
