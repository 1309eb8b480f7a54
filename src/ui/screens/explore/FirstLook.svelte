<script lang="ts">
  import { untrack } from 'svelte';
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import FilePath from '../../components/FilePath.svelte';

  const LISTED = 5;

  let { repository, issue }: { repository: Repository; issue: string } = $props();
  const looking = untrack(() => repository.ask((view) => view.firstLook(issue, LISTED)));
</script>

<!-- It is no part of the run, so it is never stored or scored. If it fails, so does the run, which says why. -->
{#await looking.catch(() => []) then paths}
  {#if paths.length > 0}
    <div class="notice">
      <p><span class="tag accent">Provisional</span> By words alone, until the graph is built.</p>
      <ol class="bare-list" aria-label="Provisional ranking">
        {#each paths as path (path)}<li class="hstack"><FilePath {path} /></li>{/each}
      </ol>
    </div>
  {/if}
{/await}

<style>
  div,
  li {
    margin-top: 0.4rem;
  }
</style>
