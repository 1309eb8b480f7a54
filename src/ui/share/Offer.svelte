<script lang="ts">
  import type { Snippet } from 'svelte';
  import { SAFE_LINK_LENGTH } from '../../share/link/address.ts';
  import type { Shared } from '../../share/shared.ts';
  import { formatBytes } from '../../text/format.ts';
  import Icon from '../components/Icon.svelte';
  import { saveFile } from '../save-file.ts';
  import { Attempt } from './attempt.svelte.ts';
  import FilePointer from './FilePointer.svelte';
  import { inShareWorker } from './in-worker.ts';
  import LinkBox from './LinkBox.svelte';
  import PublicAddressField from './PublicAddressField.svelte';
  import type { shareWork } from './share-work.ts';

  interface Props {
    /** Called again when what it reads before its first `await` changes. */
    make: () => Shared | Promise<Shared>;
    /** For the file. */
    name: string;
    /** The fragment of a link that needs to hold nothing, since the site has it all. */
    short?: string;
    /** What is shared, and any choices about it. */
    children: Snippet;
  }

  let { make, name, short, children }: Props = $props();
  const packing = new Attempt<ReturnType<typeof shareWork.pack>>();
  const packed = $derived(packing.result);
  const fragment = $derived(short ?? packed?.fragment);
  const isLong = $derived(!fragment || fragment.length > SAFE_LINK_LENGTH);

  $effect(() =>
    packing.start(async (signal) => {
      const shared = await make();
      return inShareWorker(signal, (work) => work.pack(shared));
    }),
  );

  const save = (file: Blob) => saveFile(`${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.dowser.json`, file);
</script>

{@render children()}

{#if packing.problem}
  <p class="notice danger" role="alert">{packing.problem}</p>
{:else if !packed}
  <progress aria-label="Making the link"></progress>
{:else}
  {#if fragment}
    <LinkBox {fragment} label="Link" />
  {:else}
    <p class="notice" role="status">This is too big for a link. Send it as a file.</p>
  {/if}
  <PublicAddressField />
  <div class="file">
    <button class={['button', fragment ? 'small' : 'primary']} onclick={() => save(packed.file)}>
      <Icon name="download" />Save as a file ({formatBytes(packed.file.size)})
    </button>
    <p class="hint" title="The reader sees the same one, unless something was changed">
      Fingerprint <code>{packed.fingerprint}</code>
    </p>
  </div>
  {#if !short}<FilePointer fingerprint={packed.fingerprint} isOpen={isLong} />{/if}
{/if}

<style>
  .file {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }
</style>
