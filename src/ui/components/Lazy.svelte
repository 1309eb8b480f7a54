<script lang="ts" generics="Loaded">
  import type { Snippet } from 'svelte';

  interface Props {
    /** A dynamic import, which keeps its component out of the first screen's script. */
    module: Promise<{ default: Loaded }>;
    /** As a sentence would start, such as "The terminal". */
    name: string;
    children: Snippet<[Loaded]>;
  }

  let { module, name, children }: Props = $props();
</script>

{#await module}
  <progress aria-label="{name} is loading"></progress>
{:then { default: loaded }}
  {@render children(loaded)}
{:catch}
  <p role="alert">{name} could not be loaded. Check the connection, and reload the page.</p>
{/await}
