<script lang="ts">
  import type { ModelState } from '../../../app/models/model-state.svelte.ts';
  import { VERBS } from '../../../app/models/wording.ts';
  import type { Offer } from '../../../models/catalogue.ts';
  import { formatBytes } from '../../../text/format.ts';
  import DeleteButton from '../DeleteButton.svelte';

  const CAPTIONS = { none: 'download', partial: 'partly stored', whole: 'stored' };

  let { models, offer, fitsBest }: { models: ModelState; offer: Offer; fitsBest: boolean } = $props();
  const { title, source, fit } = $derived(offer);
  const stored = $derived(models.available.stored(source.name));
  const inUse = $derived((models.loading ?? models.loaded)?.source.name === source.name);
  const verb = $derived(inUse && models.loaded ? 'Loaded' : VERBS[stored]);
</script>

<li>
  <div class="about">
    <p>
      <strong>{title}</strong>
      {#if fitsBest}<span class="tag">Suits this device</span>{/if}
      {#if fit === 'tight'}<span class="tag">May not fit</span>{/if}
    </p>
    <p class="hint">{fit === 'unusable' ? 'Too large for this GPU.' : offer.note}</p>
  </div>
  <p class="figure">
    {formatBytes(offer.downloadBytes)}
    <span class="hint">{CAPTIONS[stored]}</span>
  </p>
  <p class="figure">{formatBytes(offer.memoryBytes)} <span class="hint">memory</span></p>
  <div class="actions">
    {#if stored !== 'none'}
      <DeleteButton name={title} ondelete={() => models.delete(source)}>
        <p>Its runs and results stay. To use it again, download it again.</p>
      </DeleteButton>
    {/if}
    <button
      class="button small main"
      disabled={inUse || fit === 'unusable'}
      aria-label="{verb} {title}"
      onclick={() => models.load(source)}
    >
      {verb}
    </button>
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 5.25rem 4rem 8.25rem;
    align-items: center;
    gap: 0.25rem 0.75rem;
    padding: 0.45rem 0.75rem;
    line-height: 1.35;
  }

  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  strong {
    margin-inline-end: 0.25rem;
  }

  .figure {
    display: grid;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }

  .actions {
    display: flex;
    justify-content: end;
    gap: 0.25rem;
  }

  .main {
    width: 5.5rem;
  }

  @media (width < 36rem) {
    li {
      grid-template-columns: auto auto 1fr;
    }

    .about {
      grid-column: 1 / -1;
    }

    .figure {
      text-align: start;
    }
  }
</style>
