<script lang="ts">
  import type { ListedSet } from '../../../app/compare/listed-sets.ts';
  import { deleteResultSet } from '../../../store/results.ts';
  import { formatCount } from '../../../text/format.ts';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import DeleteDialog from '../../components/DeleteDialog.svelte';
  import Icon from '../../components/Icon.svelte';
  import Panel from '../../components/Panel.svelte';
  import RecordingsDialog from './RecordingsDialog.svelte';
  import RepairsDialog from './RepairsDialog.svelte';

  let { compare }: { compare: Compare } = $props();
  const recorded = $derived(compare.dataset?.recorded.flatMap(({ recording }) => recording ?? []) ?? []);
  const referenceId = $derived(compare.shown?.comparison.reference.id);
  let isExplaining = $state(false);
  let isAddingRepairs = $state(false);
  let doomed = $state.raw<ListedSet>();
</script>

<Panel title="Explorers">
  {#snippet aside()}<span class="hint">Reference</span>{/snippet}
  {@render list(compare.sets.filter(({ recording }) => !recording))}
  {#if !compare.dataset?.isShipped}
    <button class="button quiet small" aria-haspopup="dialog" onclick={() => (isAddingRepairs = true)}>
      Add a repairer's report
    </button>
  {/if}
  {#if recorded.length > 0}
    <div class="recorded hstack">
      <label class="hstack">
        <input
          type="checkbox"
          checked={compare.showsRecorded}
          onchange={({ currentTarget }) =>
            compare.choose({ recorded: currentTarget.checked ? 'shown' : 'hidden' })}
        />
        Recorded runs
      </label>
      <button class="button quiet small" onclick={() => (isExplaining = true)}>What made them</button>
    </div>
    <div class="indented">{@render list(compare.sets.filter(({ recording }) => recording))}</div>
  {/if}
  {#if compare.report?.hasFitted}
    <label class="recorded hstack">
      <input
        type="checkbox"
        checked={compare.choices.fitted === 'shown'}
        onchange={({ currentTarget }) =>
          compare.choose({ fitted: currentTarget.checked ? 'shown' : undefined })}
      />
      Count repositories that scout was fitted on
    </label>
  {/if}
</Panel>

{#snippet list(sets: ListedSet[])}
  <ul>
    {#each sets as set (set.id)}
      {const isCompared = $derived(set.runCount > 0 && !compare.hidden.includes(set.id))}
      <li class="hstack">
        <label
          class="hstack"
          title={compare.dataset?.isPublished ? set.name : `${set.name}: ${formatCount(set.runCount, 'run')}`}
        >
          <input
            type="checkbox"
            checked={isCompared}
            disabled={set.runCount === 0}
            onchange={() => compare.toggle(set.id)}
          />
          <span class="name">{set.name}</span>
          {#if set.runCount === 0}<span class="tag">no runs yet</span>{/if}
          {#if compare.withRepairs && !set.repairs}<span class="tag">no report</span>{/if}
          {#if set.recording && set.runCount !== compare.dataset?.taskCount}
            <span class="tag" title="With it, all are compared on only these tasks.">
              {set.runCount} tasks
            </span>
          {/if}
          {#if compare.report?.apartIds.includes(set.id)}
            <span class="tag" title="It has none of the tasks on show. Make it the reference to see it.">
              other tasks
            </span>
          {/if}
        </label>
        {#if !set.recording && !compare.dataset?.isPublished}<button
            class="button quiet small"
            aria-label="Delete {set.name}"
            onclick={() => (doomed = set)}
          >
            <Icon name="trash" />
          </button>{/if}
        <input
          type="radio"
          name="reference"
          aria-label="{set.name} as the reference"
          checked={set.id === referenceId}
          disabled={!isCompared}
          onchange={() => compare.choose({ reference: set.id })}
        />
      </li>
    {/each}
  </ul>
{/snippet}

<RepairsDialog {compare} bind:open={isAddingRepairs} />
<RecordingsDialog recordings={recorded} bind:open={isExplaining} />

<DeleteDialog
  name={doomed?.name ?? ''}
  bind:open={() => doomed !== undefined, () => (doomed = undefined)}
  ondelete={() => doomed && deleteResultSet(doomed.id)}
>
  <p>
    Its {formatCount(doomed?.runCount ?? 0, 'run')} will go, with any traces. This cannot be undone. To leave it
    out of the comparison, untick it instead.
  </p>
</DeleteDialog>

<style>
  ul {
    margin: 0;
    padding: 0;
  }

  li,
  label,
  .recorded {
    min-width: 0;
    font-size: var(--text-small);
  }

  label {
    flex: 1;
    font-weight: 500;
  }

  input {
    flex: none;
    margin: 0;
  }

  .name {
    line-height: 1.25;
    overflow-wrap: anywhere;
  }

  li {
    min-height: 1.6rem;
    padding-block: 0.05rem;
  }

  .indented {
    padding-left: 0.6rem;
  }

  button.button {
    min-height: 1.5rem;
    padding: 0 0.2rem;
  }

  @media (hover: hover) {
    li:not(:hover, :focus-within) button {
      opacity: 0;
    }
  }
</style>
