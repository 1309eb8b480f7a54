<script lang="ts">
  import { escaped } from '../../../explorers/person/parse-command.ts';
  import { footprintOf } from '../../../scoring/footprint.ts';
  import { formatCount } from '../../../text/format.ts';
  import { eventsOf, type RunEvent } from '../../../trace/events.ts';
  import FilePath from '../../components/FilePath.svelte';
  import Panel from '../../components/Panel.svelte';
  import FileFinder from '../../components/repository/FileFinder.svelte';
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import MapLegend from '../../components/repository/MapLegend.svelte';
  import Treemap from '../../components/repository/Treemap.svelte';
  import type { Game } from './game.svelte.ts';

  const SEARCH = 'grep -rilF -e';

  let { game, events }: { game: Game; events: readonly RunEvent[] } = $props();
  const { repository, ranking } = $derived(game);
  let words = $state('');
  let reading = $state<string>();
  let pointedAt = $state<string>();

  const found = $derived(
    eventsOf(events, 'tool').findLast(({ input }) => JSON.stringify(input).includes(SEARCH))?.seen,
  );

  function search(event: SubmitEvent) {
    event.preventDefault();
    if (words.trim()) game.enter(`${SEARCH} ${escaped(words.trim())} .`);
  }

  function read(path: string) {
    game.enter(`cat ${escaped(`./${path}`)}`);
    reading = path;
  }
</script>

<!-- Each search and each opened file is a command of the shell, so the run is traced and replayed like any other. -->
{#if reading !== undefined}
  {const path = $derived(reading)}
  <FilePanel {repository} {path} onclose={() => (reading = undefined)}>
    <button class="button small primary" disabled={ranking.includes(path)} onclick={() => game.place(path)}>
      {ranking.includes(path) ? 'Ranked' : 'Rank it'}
    </button>
  </FilePanel>
{:else}
  <Panel title="Repository" scrolls={false}>
    {#snippet aside()}<FileFinder {repository} onopen={read} />{/snippet}
    <div class="browse">
      <form class="hstack" onsubmit={search}>
        <input
          type="search"
          aria-label="Text to search the code for"
          placeholder="A word or a message from the issue"
          maxlength="200"
          bind:value={words}
        />
        <button class="button">Search</button>
      </form>
      <div>
        <p class="hint" role="status">
          {#if found}{found.length > 0
              ? `Found in ${formatCount(found.length, 'file')}`
              : 'No file has that text.'}{/if}
        </p>
        <ul class="bare-list">
          {#each found ?? [] as path (path)}
            <li><button onclick={() => read(path)}><FilePath {path} /></button></li>
          {/each}
        </ul>
      </div>
      <Treemap
        {repository}
        footprint={new Map([...footprintOf(events), ...ranking.map((path) => [path, 'ranked'] as const)])}
        {ranking}
        onopen={read}
        bind:pointedAt
      />
      <div class="caption hint hstack">
        {#if pointedAt}<FilePath path={pointedAt} />{:else}<MapLegend withGold={false} />{/if}
      </div>
    </div>
  </Panel>
{/if}

<style>
  .browse {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) 1.25rem / minmax(0, 1fr);
    gap: 0.4rem;
    height: 100%;
  }

  ul {
    max-height: 6.5rem;
    overflow: auto;
  }

  li button {
    display: flex;
    width: 100%;
    padding: 0.15rem 0.3rem;
    border-radius: 0.3rem;
    outline-offset: -2px;
  }

  li button:hover {
    background: var(--sunken);
  }

  .caption {
    gap: 0.875rem;
  }
</style>
