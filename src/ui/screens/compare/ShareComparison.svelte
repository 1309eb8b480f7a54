<script lang="ts">
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import LinkBox from '../../components/share/LinkBox.svelte';
  import Offer from '../../components/share/Offer.svelte';
  import PublicAddressField from '../../components/share/PublicAddressField.svelte';
  import ShareButton from '../../components/share/ShareButton.svelte';
  import { shareComparison, shortLinkTo } from './share-comparison.ts';

  let { compare }: { compare: Compare } = $props();
  const short = $derived(shortLinkTo(compare));
  const isShipped = $derived(compare.dataset?.isShipped);
  let withLabels = $state(true);
</script>

<ShareButton title="Share this comparison" look="small" disabled={!compare.shown}>
  {#if compare.dataset?.isPublished && short}
    <p>These runs come with Dowser, so the link holds only your choices.</p>
    <LinkBox fragment={short} label="Link" />
    <PublicAddressField />
  {:else}
    <Offer
      make={() => shareComparison(compare, withLabels && !isShipped)}
      name="{compare.shown?.title ?? ''}-comparison"
      {short}
      isSignable
    >
      {#if short}
        <p>These runs come with Dowser, so a link without a name holds only your choices.</p>
      {:else}
        <p>It holds each explorer's answers and costs, without steps. Whoever opens it scores them again.</p>
      {/if}
      {#if !isShipped}
        <label>
          <input type="checkbox" bind:checked={withLabels} />
          Include the labels, so that someone without the dataset sees scores
        </label>
      {/if}
    </Offer>
  {/if}
</ShareButton>
