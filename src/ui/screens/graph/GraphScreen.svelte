<script lang="ts">
  import { graphProgress, Job } from '../../../app/job.svelte.ts';
  import type { GraphOverview } from '../../../app/repository/snapshot-view.ts';
  import { EDGE_KINDS, NODE_KINDS, type Entity } from '../../../graph/graph.ts';
  import WalkPicture from '../../components/graph/WalkPicture.svelte';
  import Panel from '../../components/Panel.svelte';
  import FilePanel from '../../components/repository/FilePanel.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import MissingSnapshot from '../../components/task/MissingSnapshot.svelte';
  import Toggles from '../../components/Toggles.svelte';
  import WaitProgress from '../../components/WaitProgress.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import EntityList from './EntityList.svelte';
  import GraphSummary from './GraphSummary.svelte';
  import RepositoryChoice from './RepositoryChoice.svelte';

  const HOPS = [1, 2, 3].map((value) => ({ value, text: value === 1 ? '1 hop' : `${value} hops` }));
  const NEIGHBOURS = [20, 60, 200].map((value) => ({ value, title: `Show up to ${value} neighbours` }));

  const { router, ownRepositories, openTask } = getApp();
  const { repository } = $derived(openTask);
  const { entity, edges } = $derived(router.view);

  let query = $state('');
  let limit = $state(20);
  let found = $state.raw<{ entities: Entity[]; hint?: string }>();
  /** The repository whose build the user cancelled. */
  let cancelledId = $state<string>();

  const build = new Job<GraphOverview>();
  const overview = $derived(build.result);
  const hops = $derived(HOPS.find(({ value }) => String(value) === router.view.hops)?.value ?? 1);
  const edgeKinds = $derived.by(() => {
    const chosen = EDGE_KINDS.filter((kind) => edges?.split(',').includes(kind));
    return chosen.length > 0 ? chosen : [...EDGE_KINDS];
  });

  const find = async (words: string) =>
    words.trim() ? repository?.ask((view) => view.findEntities(words)) : undefined;

  $effect(() => {
    if (!repository || repository.id === cancelledId) return;
    void build.start(async ({ report }) => {
      await repository.lookups.buildGraph((progress) => report(graphProgress(progress)));
      return repository.ask((view) => view.graphOverview());
    });
    return () => build.clear();
  });

  $effect(() => {
    if (overview) void find(query).then((result) => (found = query.trim() ? result : undefined));
  });

  function choose(id: string | undefined) {
    if (id === undefined) return;
    query = '';
    router.show('graph', { ...router.view, entity: id });
  }

  async function chooseFirst(event: SubmitEvent) {
    event.preventDefault();
    choose((await find(query))?.entities[0]?.id);
  }

  /** A build is stopped by ending the worker that runs it. */
  function cancel() {
    cancelledId = repository?.id;
    openTask.reopen();
  }

  function retry() {
    cancelledId = undefined;
    openTask.reopen();
  }
</script>

<div class="full-screen">
  <div class="toolbar hstack wrap">
    <RepositoryChoice
      id={repository?.id}
      task={openTask.task}
      own={ownRepositories.stored}
      onchoose={(view) => {
        query = '';
        router.show('graph', view);
      }}
    />
    <form onsubmit={chooseFirst}>
      <input
        type="search"
        aria-label="Search the graph"
        placeholder="Search for a function, a class, a file, or words in the code"
        bind:value={query}
      />
    </form>
    <Toggles
      label="Edge kinds"
      options={EDGE_KINDS}
      chosen={edgeKinds}
      onchange={(kinds) => router.adjust({ edges: kinds.join(',') })}
    />
    <Segmented
      label="Hops"
      small
      options={HOPS}
      value={hops}
      onchange={(value) => router.adjust({ hops: String(value) })}
    />
  </div>

  {#if !repository || !overview}
    <div class="waiting flex-column">
      {#if !repository && !openTask.isOwn}
        <MissingSnapshot />
      {:else if !repository}
        <p>Choose a repository above, or drop a folder, a zip or a tarball here.</p>
      {:else if build.isRunning}
        <WaitProgress progress={build.progress ?? graphProgress()} />
        <button class="button small" onclick={cancel}>Cancel</button>
      {:else}
        {#if build.problem}<p class="notice danger" role="alert">{build.problem}</p>{/if}
        <button class="button primary" onclick={retry}>Build the graph</button>
      {/if}
    </div>
  {:else}
    <div class={['panels', { wide: hops > 1 && entity !== undefined }]}>
      {#if found}
        <Panel title="Matches">
          {#if found.entities.length === 0}<p class="hint" role="status">{found.hint}</p>{/if}
          <EntityList entities={found.entities} onchoose={choose} />
        </Panel>
      {:else if entity === undefined}
        <Panel title="Most used">
          <p class="hint">Search above, or start from one of these.</p>
          <EntityList entities={overview.mostUsed} onchoose={choose} />
        </Panel>
      {:else}
        <Panel title="Neighbourhood" scrolls={false}>
          {#snippet aside()}
            <span class="hint">Show up to</span>
            <Segmented
              label="Neighbours shown"
              small
              options={NEIGHBOURS}
              value={limit}
              onchange={(value) => (limit = value)}
            />
          {/snippet}
          <WalkPicture
            {repository}
            walk={{ ids: [entity], direction: 'both', hops, edgeKinds, nodeKinds: [...NODE_KINDS], limit }}
            hrefOf={(id) => router.hrefTo('graph', { entity: id })}
          />
          {#snippet footer()}What uses it comes first, and then what it uses. A dashed edge is a guess from
            the name alone.{/snippet}
        </Panel>
      {/if}

      {#if entity === undefined}
        <GraphSummary {overview} />
      {:else}
        <FilePanel
          {repository}
          path={entity}
          takesFocus={false}
          onclose={() => router.adjust({ entity: undefined })}
        />
      {/if}
    </div>
  {/if}
</div>

<style>
  .toolbar {
    gap: 0.5rem 0.75rem;
  }

  form {
    flex: 1 1 14rem;
  }

  .waiting {
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 0.75rem;
    text-align: center;
  }

  .panels {
    flex: 1;
    min-height: 0;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 58fr) minmax(0, 42fr);
    gap: 0.625rem;
  }

  /* A second hop needs the whole width, so the code moves below. */
  .wide {
    grid-template: minmax(0, 70fr) minmax(0, 30fr) / minmax(0, 1fr);
  }

  @media (width < 60rem) {
    .panels {
      grid-template: 60dvh 60dvh / minmax(0, 1fr);
    }
  }
</style>
