<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import Dialog from '../Dialog.svelte';
  import FilePath from '../FilePath.svelte';

  const MAX_MATCHES = 50;

  let { repository, onopen }: { repository: Repository; onopen: (path: string) => void } = $props();
  let open = $state(false);
  let query = $state('');
  let matches = $state.raw<string[]>([]);

  const find = (words: string) => repository.ask((view) => view.findFiles(words, MAX_MATCHES));

  $effect(() => {
    if (open) void find(query).then((paths) => (matches = paths));
  });

  function choose(path: string) {
    open = false;
    onopen(path);
  }

  async function openFirst(event: SubmitEvent) {
    event.preventDefault();
    const [first] = await find(query);
    if (first) choose(first);
  }
</script>

<button class="button quiet small" aria-haspopup="dialog" onclick={() => (open = true)}>Find a file</button>

<Dialog title="Find a file" bind:open>
  <form onsubmit={openFirst}>
    <!-- svelte-ignore a11y_autofocus -->
    <input
      type="search"
      aria-label="Part of a path"
      placeholder="Part of a path"
      autofocus
      bind:value={query}
    />
  </form>
  <ul class="bare-list">
    {#each matches as path (path)}
      <li><button onclick={() => choose(path)}><FilePath {path} /></button></li>
    {:else}
      <li class="hint">No path has that in it. Try fewer letters.</li>
    {/each}
  </ul>
</Dialog>

<style>
  li button {
    width: 100%;
    padding: 0.2rem 0.5rem;
    border-radius: var(--radius);
  }

  li button:hover {
    background: var(--sunken);
  }
</style>
