<script lang="ts">
  import { OWN_TASK } from '../../../app/route.ts';
  import { parseGitHubPage, pathOf } from '../../../snapshot/github/addresses.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { GitHubLink } from '../../shell/github-link.svelte.ts';
  import TokenField from '../TokenField.svelte';

  const app = getApp();
  const { router } = app;
  const link = app.keep(GitHubLink);
  const { job, listing } = $derived(link);
  let text = $derived(router.view.github ?? '');

  function open(event: SubmitEvent) {
    event.preventDefault();
    link.open(text);
  }

  /** Pasting an address is enough. */
  function openPasted({ inputType }: InputEvent) {
    if (inputType === 'insertFromPaste' && parseGitHubPage(text)) link.open(text);
  }
</script>

<form class="hstack" onsubmit={open}>
  <input
    aria-label="An address on GitHub"
    placeholder="Paste a GitHub link"
    required
    bind:value={text}
    oninput={(event) => event instanceof InputEvent && openPasted(event)}
  />
  <button class="button">Open</button>
</form>
{#if job.isRunning}
  <div class="hstack">
    <progress aria-label="Asking GitHub"></progress>
    <button class="button small" onclick={() => router.adjust({ github: undefined, commit: undefined })}>
      Cancel
    </button>
  </div>
{/if}
{#if job.problem}<p class="notice danger" role="alert">{job.problem}</p>{/if}
{#if router.view.github !== undefined}<TokenField />{/if}

{#if listing && listing.issues.length > 0}
  <ul class="bare-list" aria-label="Open issues">
    {#each listing.issues as { number, title }, at (at)}
      {const github = $derived(pathOf({ repo: listing.repo, number }))}
      <li>
        <a href={router.hrefTo('explore', { task: OWN_TASK, github })}>
          <span class="hint">#{number}</span>
          {title}
        </a>
      </li>
    {/each}
    {#if listing.more && !job.isRunning}
      <li><button class="button quiet small" onclick={() => link.showMore()}>Older issues</button></li>
    {/if}
  </ul>
{:else if listing && !listing.more}
  <p class="hint" role="status">{listing.repo} has no open issues.</p>
{/if}

<style>
  ul {
    flex: none;
    max-height: 20rem;
    overflow: auto;
  }

  a {
    display: block;
    padding: 0.25rem 0.3rem;
    border-radius: 0.3rem;
    color: inherit;
    line-height: 1.3;
    text-decoration: none;
    overflow-wrap: anywhere;
    outline-offset: -2px;
  }

  a:hover {
    background: var(--sunken);
  }
</style>
