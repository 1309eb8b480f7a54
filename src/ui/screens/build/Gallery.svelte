<script lang="ts">
  import { ownExplorers } from '../../../app/own-explorers.ts';
  import { summaryOf } from '../../../experiments/own-explorer.ts';
  import { needsEncoder, needsModel } from '../../../explorers/explorer.ts';
  import { configured } from '../../../explorers/fields.ts';
  import { script } from '../../../explorers/scripts/script.ts';
  import { decodeText } from '../../../text/decode.ts';
  import FileButton from '../../components/FileButton.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';
  import { TEMPLATES } from './templates.ts';

  const MAX_FILE_BYTES = 1e6;

  let { build }: { build: Build } = $props();
  const { router } = getApp();

  const start = (name: string, code?: string) =>
    build.create(name, { explorer: script.name, settings: { code } });

  async function open([file]: [File, ...File[]]) {
    const code = decodeText(new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer()));
    if (code === undefined) build.saveProblem = `${file.name} is not a text file.`;
    else start(file.name, code.replace(/\r\n?/g, '\n'));
  }

  function needOf(code: string): string | undefined {
    const explorer = configured(script, { code });
    if (needsModel(explorer)) return 'needs a model';
    return needsEncoder(explorer) ? 'needs an encoder' : undefined;
  }
</script>

<div class="gallery vstack">
  <header>
    <h2 class="headline">Is your idea any good?</h2>
    <p>Write it in a few lines, run it on real bugs, and see where it beats scout and why it misses.</p>
  </header>
  {#if build.saveProblem}<p class="notice danger" role="alert">{build.saveProblem}</p>{/if}

  {#if ownExplorers.items.length > 0}
    <h3 class="eyebrow">Go on with</h3>
    <div class="cards">
      {#each ownExplorers.items as own (own.name)}
        <a class="card" href={router.hrefTo('build', { explorer: own.name, run: undefined })}>
          <strong>{own.name}</strong><span class="hint">{summaryOf(own)}</span>
        </a>
      {/each}
    </div>
  {/if}

  <h3 class="eyebrow">Start from a template</h3>
  <div class="cards">
    {#each TEMPLATES as { name, title, about, code } (name)}
      <button class="card" onclick={() => start(name, code)}>
        <strong>{title}</strong><span class="hint">{about}</span>
        {#if needOf(code)}<span class="tag">{needOf(code)}</span>{/if}
      </button>
    {/each}
  </div>
  <div class="hstack wrap">
    <button class="button" onclick={() => start('my-explorer')}>Start from nothing</button>
    <FileButton text="Open a script's file" accept=".js,.mjs,.ts,.mts" onpick={open} />
  </div>

  <h3 class="eyebrow">Or write no code</h3>
  <div class="cards">
    <a class="card" href={router.hrefTo('build', { pane: 'scout', run: undefined })}>
      <strong>Scout's workbench</strong>
      <span class="hint">Move a slider for each kind of evidence, and watch the ranking and the score.</span>
    </a>
  </div>
</div>

<style>
  .gallery {
    max-width: 68rem;
    margin-inline: auto;
    padding: 1.5rem 1rem;
  }

  h3 {
    margin-top: 0.5rem;
  }

  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr));
    gap: 0.625rem;
  }

  .card {
    display: grid;
    gap: 0.2rem;
    align-content: start;
    justify-items: start;
    padding: 0.75rem 0.875rem;
    color: inherit;
    text-decoration: none;
    overflow-wrap: anywhere;
  }

  .card:hover {
    border-color: var(--accent);
  }
</style>
