<script lang="ts">
  import type { Field } from '../../../explorers/fields.ts';
  import { decodeText } from '../../../text/decode.ts';
  import FileButton from '../FileButton.svelte';

  const MAX_BYTES = 1e6;

  let { field, isSet, onchange }: { field: Field; isSet: boolean; onchange: (text?: string) => void } =
    $props();
  let problem = $state<string>();

  async function read([file]: [File, ...File[]]) {
    if (file.size > MAX_BYTES) return (problem = `${file.name} is over the limit of 1 MB.`);
    const text = decodeText(new Uint8Array(await file.arrayBuffer())) ?? '';
    problem = field.schema.safeParse(text).error?.issues[0]?.message;
    if (!problem) onchange(text);
  }
</script>

<div class="hstack wrap">
  <span>{field.title}</span>
  {#if isSet}
    <span class="tag accent">in use</span>
    <button class="button small" onclick={() => onchange(undefined)}>Remove</button>
  {:else}
    <FileButton
      text="Choose a file"
      label="Choose a file of {field.title.toLowerCase()}"
      look="small"
      onpick={read}
    />
  {/if}
  <span class="hint">{field.description}</span>
</div>
{#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
