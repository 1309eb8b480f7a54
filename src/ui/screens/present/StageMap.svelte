<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import { footprintOf } from '../../../scoring/footprint.ts';
  import type { RunEvent } from '../../../trace/events.ts';
  import Treemap from '../../components/repository/Treemap.svelte';
  import { stage } from './stage.svelte.ts';

  interface Props {
    repository?: Repository;
    events?: readonly RunEvent[];
    ranking?: string[];
    gold?: string[];
  }

  let { repository, events = [], ranking = [], gold = [] }: Props = $props();
  const footprint = $derived(
    new Map([...footprintOf(events), ...ranking.map((path) => [path, 'ranked'] as const)]),
  );
</script>

<div class="map">
  {#if !repository || repository.problem}
    <p class="hint">
      There is no map. {repository?.problem ?? "This browser does not have the task's snapshot."}
    </p>
  {:else if repository.fileCount === undefined}
    <progress aria-label="Opening the repository"></progress>
  {:else}
    <!-- The map's labels are sized in pixels. -->
    <div class="zoomed" style:zoom={stage.scale}>
      {#key repository}<Treemap {repository} {footprint} {ranking} {gold} onopen={() => undefined} />{/key}
    </div>
  {/if}
</div>

<style>
  .map,
  .zoomed {
    display: grid;
    min-height: 0;
  }

  .zoomed {
    pointer-events: none;
  }

  .zoomed :global(.rank) {
    font-size: 13px;
  }

  .zoomed :global(.gold) {
    stroke-width: 5;
  }

  p,
  progress {
    place-self: center;
    max-width: 16rem;
    text-align: center;
  }

  @media (width < 640px) {
    .map {
      min-height: 15rem;
    }
  }
</style>
