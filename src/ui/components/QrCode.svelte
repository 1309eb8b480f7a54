<script lang="ts">
  import { drawQrCode } from './qr-code.ts';

  let { text, label = 'QR code of the link' }: { text: string; label?: string } = $props();
  const code = $derived(drawQrCode(text));
</script>

<!-- As wide as its parent. Dark on light in both themes, since some cameras read nothing else. -->
{#if code}
  <svg viewBox="0 0 {code.size} {code.size}" role="img" aria-label={label} shape-rendering="crispEdges">
    <rect width={code.size} height={code.size} fill="#fff" />
    <path d={code.path} fill="#000" />
  </svg>
{:else}
  <p class="hint">This is too long for a QR code.</p>
{/if}

<style>
  svg {
    display: block;
    width: 100%;
    aspect-ratio: 1;
    border-radius: var(--radius);
  }
</style>
