<script lang="ts">
  import type { Snippet } from 'svelte';
  import { hrefOf } from '../../../app/route.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import Dialog from '../../components/Dialog.svelte';
  import type { Figure } from '../../components/figure/figure.ts';
  import Frame from './Frame.svelte';
  import { stage } from './stage.svelte.ts';
  import Waiting from './Waiting.svelte';

  interface Props {
    compare: Compare;
    /** Absent until it is worked out, or if it cannot be. */
    figure?: Figure;
    eyebrow: string;
    title: string;
    children: Snippet;
  }

  let { compare, figure, eyebrow, title, children }: Props = $props();
  let showsNotes = $state(false);

  const problem = $derived.by(() => {
    const { reports, report, datasets, sets } = compare;
    const isEmpty = datasets !== undefined && sets.length === 0;
    const lacking = isEmpty
      ? 'This dataset has no results here.'
      : report && 'Escalating takes two explorers.';
    const reason = reports.problem ?? report?.problem ?? lacking;
    return reason && `${reason} Choose what to show on Compare, and press Present there.`;
  });
</script>

<!-- A slide that rests on a comparison, with the way to its caveats. -->
<Frame
  {eyebrow}
  {title}
  note={figure && `${compare.shown?.title ?? ''}: ${figure.subtitle}. ${compare.dataset?.caveat ?? ''}`}
>
  {#snippet aside()}
    {#if !stage.isOnPaper}
      <div class="links">
        {#if figure}
          <button class="button quiet small" aria-haspopup="dialog" onclick={() => (showsNotes = true)}>
            Legend and caveats
          </button>
        {/if}
        <a class="button quiet small" href={hrefOf('compare', compare.address.view)}>Open in Compare</a>
      </div>
    {/if}
  {/snippet}
  {#if figure}{@render children()}{:else}<Waiting {problem} />{/if}
</Frame>

<Dialog title="Legend and caveats" bind:open={showsNotes}>
  {#each figure ? [figure.legend, ...figure.notes] : [] as note (note)}<p class="hint">{note}</p>{/each}
</Dialog>

<style>
  .links {
    display: grid;
    flex: none;
    justify-items: end;
  }
</style>
