<script lang="ts">
  import { folderFromInput, type PickedRepository } from '../../../app/picked-files.ts';
  import { OWN_TASK } from '../../../app/route.ts';
  import { formatBytes, formatCount } from '../../../text/format.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import DeleteButton from '../DeleteButton.svelte';
  import Icon from '../Icon.svelte';
  import Lazy from '../Lazy.svelte';
  import { warmUpMarkdown } from '../render-markdown.ts';

  const { router, ownRepositories, openTask } = getApp();
  const { stored, adding, problem, note } = $derived(ownRepositories);

  // Run shows the issue as Markdown, at a time when the parser threads may have every core.
  setTimeout(warmUpMarkdown);

  function add(input: HTMLInputElement, toRepository: (files: [File, ...File[]]) => PickedRepository) {
    const [first, ...rest] = input.files ?? [];
    // Emptied, so that choosing the same file again is a change.
    input.value = '';
    if (first) void openTask.addRepository(toRepository([first, ...rest]));
  }
</script>

<div class="own flex-column">
  {#if router.screen === 'explore'}
    <Lazy module={import('./GitHubField.svelte')} name="The field for a link">
      {#snippet children(GitHubField)}<GitHubField />{/snippet}
    </Lazy>
  {/if}
  <div class="drop-zone">
    {#if adding}
      <progress aria-label="Reading the repository" value={adding.done}></progress>
      <p class="hint">Reading the repository…</p>
      <button class="button small" onclick={adding.cancel}>Cancel</button>
    {:else}
      <p class="hint">Drop a folder, a zip or a tarball. It is kept in this browser.</p>
      <label class="button small">
        <Icon name="folder" />Choose a folder
        <input
          class="visually-hidden"
          type="file"
          webkitdirectory
          onchange={({ currentTarget }) => add(currentTarget, folderFromInput)}
        />
      </label>
      <label class="button small">
        Choose an archive
        <input
          class="visually-hidden"
          type="file"
          onchange={({ currentTarget }) => add(currentTarget, ([archive]) => archive)}
        />
      </label>
    {/if}
  </div>
  {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
  {#if note}<p class="notice lines" role="status">{note}</p>{/if}

  {#if stored.length > 0}
    <div role="radiogroup" aria-label="Your repositories">
      {#each stored as { id, name, title, addedAt, fileCount, bytes } (id)}
        <div class="repository">
          <label>
            <input
              type="radio"
              name="repository"
              checked={id === router.view.snapshot}
              onchange={() => openTask.showTask({ task: OWN_TASK, snapshot: id })}
            />
            <span class="about">
              <span class="name">{title}</span>
              <span class="hint">
                {title !== name && addedAt
                  ? `added ${new Date(addedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' })}`
                  : `${formatCount(fileCount, 'file')}, ${formatBytes(bytes)}`}
              </span>
            </span>
          </label>
          <DeleteButton name={title} ondelete={() => openTask.removeRepository(id)}>
            <p>
              Only this browser's copy goes. Runs on it stay, but cannot show its files until you add it
              again.
            </p>
          </DeleteButton>
        </div>
      {/each}
    </div>
  {/if}

  <textarea
    aria-label="Your issue"
    placeholder="Paste the issue here. Its first line is the title."
    bind:value={openTask.ownIssue.value}
    oninput={() => (openTask.refusal = undefined)}></textarea>
</div>

<style>
  .own {
    height: 100%;
  }

  label.button:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  .repository,
  .repository label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 0.4rem;
    min-width: 0;
    white-space: nowrap;
  }

  .about {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 0.4rem;
    min-width: 0;
  }

  .name {
    overflow: hidden;
    font-weight: 550;
    text-overflow: ellipsis;
  }

  textarea {
    flex: 1;
    min-height: 10rem;
    resize: none;
  }
</style>
