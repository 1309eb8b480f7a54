<script lang="ts">
  import { ownExplorers } from '../../../app/own-explorers.ts';
  import { summaryOf } from '../../../experiments/own-explorer.ts';
  import { titleOf } from '../../../explorers/explorer.ts';
  import { EXPLORERS } from '../../../explorers/index.ts';
  import { YOU } from '../../../explorers/person/player.ts';
  import Dialog from '../../components/Dialog.svelte';
  import OwnExplorerActions from '../../components/explorers/OwnExplorerActions.svelte';
  import Icon from '../../components/Icon.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import type { ChosenExplorer } from '../../shell/chosen-explorer.svelte.ts';

  interface Props {
    choice: ChosenExplorer;
    value: string;
    onchange: (explorer: string) => void;
  }

  const BUILT_IN = EXPLORERS.map((explorer) => ({
    value: explorer.name,
    text: titleOf(explorer),
    title: explorer.summary,
  }));
  const PLAYED = { value: YOU, text: 'You', title: 'Play the explorer yourself, with the same tools.' };
  /** The toolbar has room for these and one more, which is the last of the others to have been chosen. */
  const ALWAYS_SHOWN = ['bm25', 'scout', YOU];
  const LONGEST_TEXT = 10;

  let { choice, value, onchange }: Props = $props();
  let open = $state(false);
  let other = $state<string>();
  $effect.pre(() => {
    if (!ALWAYS_SHOWN.includes(value)) other = value;
  });
  const saved = $derived(
    ownExplorers.items.map(({ name }) => ({
      value: name,
      text: name.length > LONGEST_TEXT ? `${name.slice(0, LONGEST_TEXT - 1)}…` : name,
      title: name,
    })),
  );
  const shown = $derived(
    [...BUILT_IN, ...saved, PLAYED].filter((option) => [...ALWAYS_SHOWN, other].includes(option.value)),
  );

  function choose(explorer: string) {
    open = false;
    onchange(explorer);
  }
</script>

<div class="picker">
  <Segmented label="Explorer" options={shown} {value} {onchange} />
  <button
    class="all"
    aria-label="All explorers"
    title="All explorers"
    aria-haspopup="dialog"
    onclick={() => (open = true)}
  >
    <Icon name="down" />
  </button>
</div>

<Dialog title="Choose an explorer" width="46rem" bind:open>
  <div class="list">
    {#each [...BUILT_IN, PLAYED] as option (option.value)}
      <button aria-current={option.value === value} onclick={() => choose(option.value)}>
        <strong>{option.text}</strong>{option.title}
      </button>
    {/each}
  </div>
  <h3 class="eyebrow">Your own</h3>
  <div class="list">
    {#each ownExplorers.items as own (own.name)}
      <div class="own">
        <button aria-current={own.name === value} onclick={() => choose(own.name)}>
          <strong>{own.name}</strong><span class="hint">{summaryOf(own)}</span>
        </button>
        <OwnExplorerActions {choice} {own} />
      </div>
    {:else}
      <p class="hint">Change one above in Settings and save it, or <a href="#/build">write your own</a>.</p>
    {/each}
  </div>
</Dialog>

<style>
  .picker {
    display: flex;
    margin-left: auto;
    border-radius: var(--radius);
    background: var(--line);
    font-size: 0.875rem;
  }

  .all {
    display: flex;
    align-items: center;
    padding: 0 0.6rem;
    border-left: 1px solid var(--line-strong);
  }

  .list {
    display: grid;
    margin: -0.5rem;
  }

  .list button {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    column-gap: 0.75rem;
    align-items: baseline;
    padding: 0.5rem;
    border-radius: var(--radius);
  }

  .list p {
    padding: 0 0.5rem 0.5rem;
  }

  .own {
    display: flex;
    align-items: center;
  }

  .list .own > button {
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    overflow-wrap: anywhere;
  }

  .list button:hover {
    background: var(--sunken);
  }

  .list button[aria-current='true'] {
    background: var(--accent-soft);
  }

  strong {
    color: var(--accent);
  }

  @media (width < 40rem) {
    .picker,
    .picker > :global(div) {
      flex-grow: 1;
    }
  }
</style>
