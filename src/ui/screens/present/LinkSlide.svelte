<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { publicAddress, publicLink } from '../../../app/share/public-address.svelte.ts';
  import QrCode from '../../components/QrCode.svelte';
  import PublicAddressField from '../../components/share/PublicAddressField.svelte';

  const link = $derived(publicLink(hrefOf('try', {})));
  /** A line breaks after a slash, where it is easiest to copy from. */
  const pieces = $derived(link.replace(/^https:\/\//, '').split(/(?<=\/)/));
  /** It stays while the speaker types an address that ends the warning. */
  const needsAddress = publicAddress.warning !== undefined;
</script>

<div class="link">
  <div class="words">
    <h2>Guess the file</h2>
    <p>Can you beat the explorers on a real bug? There is no account, and nothing to install.</p>
    <a href={link}>
      {#each pieces as piece, at (at)}{piece}<wbr />{/each}
    </a>
    {#if needsAddress}<div class="setting"><PublicAddressField /></div>{/if}
  </div>
  <div class="code"><QrCode text={link} /></div>
</div>

<style>
  .link {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 29rem;
    align-items: center;
    gap: 3rem;
  }

  .words {
    display: grid;
    gap: 1.2rem;
  }

  h2 {
    font-size: 4.2rem;
    font-weight: 720;
    line-height: 1;
    letter-spacing: -0.04em;
  }

  p {
    color: var(--muted);
    font-size: 1.5rem;
  }

  a {
    font: 600 1.3rem / 1.35 var(--mono);
    font-variant-ligatures: none;
    overflow-wrap: anywhere;
    text-decoration: none;
  }

  .setting {
    font-size: var(--text-body);
  }

  .code {
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }

  @media (width < 640px) {
    .link {
      grid-template-columns: minmax(0, 1fr);
      align-content: start;
      gap: 1.5rem;
    }
  }
</style>
