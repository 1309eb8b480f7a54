<script lang="ts">
  import { foldersOf } from '../../../snapshot/paths.ts';
  import { formatCount } from '../../../text/format.ts';
  import FilePath from '../../components/FilePath.svelte';
  import Panel from '../../components/Panel.svelte';
  import FileFinder from '../../components/repository/FileFinder.svelte';
  import Treemap from '../../components/repository/Treemap.svelte';
  import { FIRST_GUESSES, type Round } from './round.svelte.ts';

  let { round, ondone }: { round: Round; ondone: () => void } = $props();
  const { repository, guess, onMap } = $derived(round);
  const isGuessing = $derived(round.stage === 'guess');
  const ranking = $derived(onMap?.files.slice(0, FIRST_GUESSES) ?? (guess === undefined ? [] : [guess]));
  let pointedAt = $state<string>();
  /** The map closes in on a guess's folder, where the files are large enough for their names. */
  let folder = $derived(isGuessing && guess ? foldersOf(guess).at(-1) : undefined);

  function pick(path: string) {
    if (isGuessing) [round.guess, folder] = [path, foldersOf(path).at(-1)];
  }
</script>

<Panel title={onMap ? `${onMap.name}: its first ${FIRST_GUESSES} guesses` : 'Guess the file'} scrolls={false}>
  {#snippet aside()}
    {#if folder}<button class="button quiet small" onclick={() => (folder = undefined)}>Zoom out</button>{/if}
    {#if isGuessing && repository.fileCount !== undefined}<FileFinder {repository} onopen={pick} />{/if}
  {/snippet}

  <div class="body">
    {#if repository.problem}
      <p class="notice danger state" role="alert">{repository.problem}</p>
    {:else if repository.fileCount === undefined}
      <progress class="state" aria-label="Opening the project"></progress>
    {:else}
      <Treemap
        {repository}
        {folder}
        footprint={new Map(ranking.map((path) => [path, 'ranked']))}
        {ranking}
        onopen={pick}
        bind:pointedAt
      />
    {/if}

    <div class="bar hstack">
      <div class="chosen hstack">
        {#if pointedAt && pointedAt !== guess}
          <FilePath path={pointedAt} />
        {:else if isGuessing && guess}
          <strong>Your guess</strong><FilePath path={guess} />
        {:else if repository.fileCount}
          Each box is one of {formatCount(repository.fileCount, 'file')}.{isGuessing
            ? ' Pick one to look closer.'
            : ''}
        {/if}
      </div>
      {#if isGuessing}
        <button class={['button', guess ? 'primary' : 'quiet']} onclick={ondone}>
          {guess ? 'That one' : 'Skip'}
        </button>
      {/if}
    </div>
  </div>
</Panel>

<style>
  .body {
    display: grid;
    grid-template: minmax(19rem, 1fr) auto / minmax(0, 1fr);
    gap: 0.625rem;
    height: 100%;
  }

  .state {
    place-self: center;
    max-width: 20rem;
  }

  .bar {
    min-height: 2.25rem;
  }

  .chosen {
    flex: 1;
    min-width: 0;
  }

  strong {
    flex: none;
  }

  @media (width < 60rem) {
    .body {
      grid-template-rows: 26rem auto;
    }
  }
</style>
