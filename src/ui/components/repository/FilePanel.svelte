<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import CodeView from '../code/CodeView.svelte';
  import { isDialogOpen } from '../dialogs.ts';
  import FilePath from '../FilePath.svelte';
  import Icon from '../Icon.svelte';
  import Panel from '../Panel.svelte';

  interface Props {
    repository: Repository;
    /** A file, or a class or function to open its file at. */
    path: string;
    takesFocus?: boolean;
    onclose: () => void;
    /** Shown beside the path. */
    children?: Snippet;
  }

  let { repository, path, takesFocus = true, onclose, children }: Props = $props();
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && !isDialogOpen() && onclose()} />

<Panel title="File" scrolls={false}>
  {#snippet aside()}
    <FilePath {path} />
    {@render children?.()}
    <button class="button quiet small" aria-label="Close the file" title="Esc" onclick={onclose}>
      <Icon name="close" />
    </button>
  {/snippet}

  <div><CodeView {repository} {path} {takesFocus} /></div>
</Panel>

<style>
  div {
    height: calc(100% + 0.75rem);
    margin: 0 -0.875rem;
    border-top: 1px solid var(--line);
  }
</style>
