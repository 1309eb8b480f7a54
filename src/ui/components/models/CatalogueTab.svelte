<script lang="ts">
  import type { ModelState } from '../../../app/models/model-state.svelte.ts';
  import { hostOf, type Offer } from '../../../models/catalogue.ts';
  import { gpuProblemFor } from '../../../models/device.ts';
  import { formatCount } from '../../../text/format.ts';
  import OfferRow from './OfferRow.svelte';

  let { models }: { models: ModelState } = $props();
  const { device, catalogue } = $derived(models.available);
  // Whatever is loaded then would run on the simulated GPU, which is never good advice.
  const recommended = $derived(device?.gpu?.isSimulated ? undefined : catalogue?.recommended);
  const hosts = $derived([...new Set(models.available.offers.map(hostOf))].join(' or '));
</script>

{#snippet group(title: string, about: string | undefined, offers: Offer[])}
  <section aria-label={title}>
    <header class="hstack wrap">
      <h3 class="eyebrow">{title}</h3>
      <p class="hint">{about}</p>
    </header>
    {#if offers.length > 0}
      <ul>
        {#each offers as offer (offer.source.name)}
          <OfferRow {models} {offer} fitsBest={offer === recommended} />
        {/each}
      </ul>
    {/if}
  </section>
{/snippet}

{#if device && catalogue}
  <p class="notice">
    No model this small has been shown to beat scout, which needs no download. Load one to watch how a model
    works, or connect a large one under Endpoint.
  </p>
  {const problem = $derived(gpuProblemFor('webllm', device))}
  {const gpu = $derived(
    catalogue.webllm.length > 0 ? device.gpu?.description : 'This site has no model for this GPU.',
  )}
  {@render group('On the GPU', problem ?? gpu, problem ? [] : catalogue.webllm)}
  {#if models.available.ggufBackend === 'gpu'}
    {@render group('On the GPU or the CPU', 'GGUF files. They start on the GPU.', catalogue.wllama)}
  {:else}
    {const why = $derived(device.gpu?.problems?.wllama ?? '')}
    {@render group(
      'On the CPU',
      `${formatCount(device.cores, 'core')}. A step can take minutes. ${why}`,
      catalogue.wllama,
    )}
  {/if}
  <p class="hint">Weights are downloaded once, from {hosts}, and then run in this tab.</p>
{:else}
  <p class="hint">Looking at this device…</p>
{/if}

<style>
  header {
    align-items: baseline;
    gap: 0 0.75rem;
  }

  ul {
    margin: 0.35rem 0 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    list-style: none;
  }
</style>
