<script lang="ts">
  import type { Snippet } from 'svelte';
  import { baseName } from '../../../snapshot/paths.ts';
  import { formatDuration } from '../../../text/format.ts';
  import FilePath from '../../components/FilePath.svelte';
  import Panel from '../../components/Panel.svelte';
  import PlaceTag from '../../components/showcase/PlaceTag.svelte';
  import { FIRST_GUESSES, type Round } from './round.svelte.ts';

  /** `children` go at the end. */
  let { round, children }: { round: Round; children: Snippet } = $props();
  const { guess, changed } = $derived(round);
  const isOver = $derived(round.stage === 'fix');
  const shown = $derived(isOver ? round.attempts : round.attempts.slice(0, round.turns));
</script>

<Panel title={isOver ? 'Who found it' : 'The guesses'}>
  <div class="flex-column">
    <ol class="bare-list" aria-live="polite">
      {#if guess}
        <li aria-label="You">
          <h3>You</h3>
          {#if isOver}
            <PlaceTag files={[guess]} {changed} />
          {/if}
          <div class="line hstack"><FilePath path={guess} /></div>
        </li>
      {/if}
      {#each shown as attempt (attempt.name)}
        {const { name, how, files, ms } = $derived(attempt)}
        <li aria-label={name} class={{ current: !isOver && attempt === round.onMap }}>
          {#if isOver}
            <h3>{name} <span class="hint">took {formatDuration(ms)}</span></h3>
            <PlaceTag {files} {changed} />
          {:else}
            <h3>
              <button onclick={() => (round.onMap = attempt)}>{name}</button>
              <span class="hint">took {formatDuration(ms)}</span>
            </h3>
            <p class="line hint">{how}</p>
          {/if}
          <p class="line files">
            {#each files.slice(0, FIRST_GUESSES) as path, at (path)}
              <code class={{ changed: isOver && changed.includes(path) }} title={path}>
                <b>{at + 1}</b>{baseName(path)}
              </code>
            {/each}
          </p>
        </li>
      {/each}
    </ol>
    {#if round.problem}<p class="notice danger" role="alert">{round.problem}</p>{/if}
    {@render children()}
  </div>
</Panel>

<style>
  .flex-column {
    justify-content: space-between;
    min-height: 100%;
  }

  li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    margin-inline: -0.5rem;
    padding: 0.45rem 0.5rem;
    border-radius: var(--radius);
    animation: arrive 0.4s ease-out;
  }

  .current {
    background: var(--accent-soft);
  }

  h3 {
    font-size: 1.0625rem;
    font-weight: 620;
  }

  /* The whole row puts its explorer on the map. */
  button::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  .line {
    justify-content: space-between;
    width: 100%;
  }

  .files {
    display: flex;
    flex-wrap: wrap;
    justify-content: start;
    column-gap: 0.75rem;
    overflow-wrap: anywhere;
  }

  b {
    margin-right: 0.3rem;
    color: var(--accent);
  }

  .changed,
  .changed b {
    color: var(--gold);
    font-weight: 700;
  }

  @keyframes arrive {
    from {
      opacity: 0;
      translate: 0 0.5rem;
    }
  }
</style>
