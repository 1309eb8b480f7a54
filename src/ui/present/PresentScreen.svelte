<script lang="ts">
  import type { Explore } from '../explore/explore.svelte.ts';

  const { explore }: { explore: Explore } = $props();
</script>

<p>This screen is not built yet. <a href={explore.router.hrefTo('explore')}>Go to Explore</a>.</p>
