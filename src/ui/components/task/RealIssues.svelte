<script lang="ts">
  import { importFromCatalogue, importLinkedPack, job } from '../../../app/library/imports.ts';
  import { HOSTED_PACKS } from '../../../app/offline/hosted.ts';
  import { SELECTION } from '../../../datasets/catalogue.ts';
  import { formatBytes } from '../../../text/format.ts';
  import Icon from '../Icon.svelte';
  import JobNotice from '../JobNotice.svelte';

  const pack = HOSTED_PACKS.find(({ name }) => name === SELECTION.name);
  let { onasked }: { onasked: () => void } = $props();

  function get() {
    onasked();
    void (pack ? importLinkedPack(pack.url) : importFromCatalogue(SELECTION));
  }
</script>

<div class="hstack wrap">
  <button class="button small" disabled={job.isRunning} onclick={get}>
    <Icon name="download" />Get {SELECTION.rows} issues that people wrote
  </button>
  <span class="hint">
    {pack ? `From this site, with their code: ${formatBytes(pack.bytes)}.` : 'From huggingface.co.'}
  </span>
</div>
{#if job.isRunning || job.problem}<JobNotice {job} />{/if}
