<script lang="ts">
  import { describePlace, placeIn } from '../../../app/showcase/attempts.ts';

  let { files, changed }: { files: readonly string[]; changed: readonly string[] } = $props();
  const place = $derived(placeIn(files, changed));
</script>

<span class={['tag', { gold: place === 1, danger: place === undefined }]}>{describePlace(place)}</span>

<style>
  .tag {
    padding-inline: 0.65em;
    font-size: 0.88em;
    font-weight: 650;
  }
</style>
