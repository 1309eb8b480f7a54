<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** What was found. It goes above the headline, which says how the check went. */
    lead?: string;
    headline: string;
    detail?: string;
    tone?: 'good' | 'bad';
    /** What is shared, in a few words. */
    subject: string;
    /** The name that the sender put on it. */
    sender?: string;
    fingerprint: string;
    /** What is only the sender's word. */
    caveat: string;
    /** The buttons. */
    children: Snippet;
  }

  let { lead, headline, detail, tone, subject, sender, fingerprint, caveat, children }: Props = $props();
</script>

<section class={['card hstack wrap', tone]} aria-label="Shared with you">
  <div class="words">
    {#if lead}<h2>{lead}</h2>{/if}
    <div role="status">
      <svelte:element this={lead ? 'h3' : 'h2'} class="verdict">{headline}</svelte:element>
      <span>{detail}</span>
    </div>
    <details class="hint">
      <summary>
        <strong>{subject}</strong>{#if sender}&nbsp;· signed <bdi>{sender}</bdi>{/if} · How far to trust it
      </summary>
      <p>{caveat}</p>
      <p>
        Its fingerprint is <code>{fingerprint}</code>. Any edit changes that, so compare it with the sender's.
      </p>
    </details>
  </div>
  <div class="actions hstack wrap">{@render children()}</div>
</section>

<style>
  section {
    gap: 0.5rem 1rem;
    padding: 0.5rem 0.875rem;
    border-left: 0.25rem solid var(--tone, var(--line-strong));
    overflow-wrap: anywhere;
  }

  .good {
    --tone: var(--accent);
  }

  .bad {
    --tone: var(--danger);
  }

  .words {
    flex: 1 1 28rem;
  }

  h2 {
    font-size: var(--text-title);
    font-weight: 620;
  }

  h3 {
    font-size: inherit;
    font-weight: 620;
  }

  .verdict {
    display: inline;
    margin-right: 0.35rem;
    color: var(--tone, inherit);
  }
</style>
