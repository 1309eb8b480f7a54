<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { STARTER_SET, taskSets, type SetTask } from '../../../app/task-sets.svelte.ts';
  import { SELECTION } from '../../../datasets/catalogue.ts';
  import { formatCount, formatNumber } from '../../../text/format.ts';
  import Lazy from '../Lazy.svelte';

  const PAGE_SIZE = 100;

  let { current, onchoose }: { current?: SetTask; onchoose: (task: SetTask) => void } = $props();
  let datasetId = $derived(current?.set.dataset.id);
  let query = $state('');
  let shown = $state(PAGE_SIZE);

  const sets = $derived(taskSets());
  const set = $derived(sets.find(({ dataset }) => dataset.id === datasetId) ?? STARTER_SET);
  const ready = $derived(set.tasks.filter((task) => !set.lacksSnapshot(task)));
  const lacking = $derived(set.tasks.filter((task) => set.lacksSnapshot(task)));
  const matches = $derived.by(() => {
    const words = query.toLowerCase().split(/\s+/);
    return [...ready, ...lacking].filter(({ reference, title }) => {
      const text = `${reference.id} ${reference.repo} ${title}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  });

  const selection = $derived(sets.find(({ dataset }) => dataset.name === SELECTION.name));
  let hasAsked = $state(false);
  $effect(() => {
    if (hasAsked && selection) datasetId = selection.dataset.id;
  });

  function chooseFirst(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const first = set.task(query.trim()) ?? matches[0];
    if (first) onchoose(first);
  }
</script>

<div class="filters">
  <select aria-label="Dataset" bind:value={() => set.dataset.id, (id) => (datasetId = id)}>
    {#each sets as { dataset } (dataset.id)}
      <option value={dataset.id}>{dataset.name} ({formatNumber(dataset.tasks.length)})</option>
    {/each}
  </select>
  <!-- svelte-ignore a11y_autofocus -->
  <input
    type="search"
    aria-label="Filter the tasks"
    placeholder="Filter by id, repository or title"
    autofocus
    bind:value={query}
    oninput={() => (shown = PAGE_SIZE)}
    onkeydown={chooseFirst}
  />
</div>
<p class="hint">
  {set.dataset.caveat}
  {#if lacking.length > 0}
    This browser has no snapshot for {formatNumber(lacking.length)} of {formatCount(
      set.tasks.length,
      'task',
    )}.
    <a href={hrefOf('library', { libraryTab: 'dataset', dataset: set.dataset.id })}>Get the snapshots</a>
  {:else}
    <a href={hrefOf('library', {})}>Import a dataset</a>
  {/if}
</p>
{#if !selection}
  <Lazy module={import('./RealIssues.svelte')} name="The catalogue">
    {#snippet children(RealIssues)}<RealIssues onasked={() => (hasAsked = true)} />{/snippet}
  </Lazy>
{/if}
<ul>
  {#each matches.slice(0, shown) as task (task.reference.id)}
    <li>
      <button aria-current={task === current} onclick={() => onchoose(task)}>
        <code>{task.reference.id}</code>
        <span>
          {task.title}
          {#if set.lacksSnapshot(task)}<span class="tag">No snapshot</span>{/if}
        </span>
      </button>
    </li>
  {:else}
    <li class="hint">No task matches. Try a repository's name, such as {set.tasks[0]?.reference.repo}.</li>
  {/each}
</ul>
{#if matches.length > shown}
  <button class="button" onclick={() => (shown += PAGE_SIZE)}>
    Show more of the {formatNumber(matches.length)}
  </button>
{/if}

<style>
  .filters {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
    gap: 0.5rem;
  }

  ul {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    margin: -0.5rem -0.5rem 0;
    padding: 0;
    list-style: none;
  }

  li,
  li button {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
  }

  li.hint {
    display: block;
    padding: 0.5rem;
  }

  li button {
    align-items: baseline;
    column-gap: 1rem;
    padding: 0.35rem 0.5rem;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  li button:hover {
    background: var(--sunken);
  }

  li button[aria-current='true'] {
    background: var(--accent-soft);
  }

  code {
    color: var(--muted);
  }

  @media (width < 40rem) {
    .filters,
    ul {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
