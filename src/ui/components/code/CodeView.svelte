<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import type { FileContents } from '../../../app/repository/snapshot-view.ts';
  import { messageOf } from '../../../text/errors.ts';

  interface Props {
    repository: Repository;
    /** A file, or a class or function to open its file at. */
    path: string;
    takesFocus?: boolean;
  }

  let { repository, path, takesFocus = false }: Props = $props();

  async function load(repository: Repository, path: string) {
    const [contents, { createCodeView }] = await Promise.all([
      repository.ask<FileContents>((view) => view.contents(path)),
      import('./code-view.ts'),
    ]);
    if ('problem' in contents) throw new Error(contents.problem);
    return {
      editor: await createCodeView(contents.path, contents.text, contents.spans, { scrollsPage: takesFocus }),
      isCut: contents.isCut,
    };
  }

  const loading = $derived(load(repository, path));
</script>

<!-- It is as tall as its parent. -->
{#await loading}
  <progress aria-label="Opening the file"></progress>
{:then { editor, isCut }}
  <div class="viewer">
    {#if isCut}<p class="notice">This file is very long, so only its start is shown.</p>{/if}
    <div
      class="code-view"
      {@attach (element) => {
        element.append(editor.dom);
        if (takesFocus) editor.focus();
        return () => editor.destroy();
      }}
    ></div>
  </div>
{:catch error}
  <p class="notice" role="status">{messageOf(error)}</p>
{/await}

<style>
  .viewer {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .code-view {
    flex: 1 1 50dvh;
  }

  .notice {
    margin: 0.5rem 0.875rem;
  }
</style>
