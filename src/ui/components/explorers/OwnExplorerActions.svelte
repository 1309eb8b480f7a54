<script lang="ts">
  import type { OwnExplorer } from '../../../experiments/own-explorer.ts';
  import DeleteDialog from '../DeleteDialog.svelte';
  import Dialog from '../Dialog.svelte';
  import Icon from '../Icon.svelte';
  import Lazy from '../Lazy.svelte';
  import NameForm from '../NameForm.svelte';
  import ShareButton from '../share/ShareButton.svelte';
  import type { ChosenExplorer } from '../../shell/chosen-explorer.svelte.ts';

  let { choice, own }: { choice: ChosenExplorer; own: OwnExplorer } = $props();
  const { name } = $derived(own);
  let isRenaming = $state(false);
  let isDeleting = $state(false);

  function rename(typed: string) {
    choice.rename(own, typed);
    isRenaming = false;
  }
</script>

<ShareButton title="Share {name}" look="icon">
  <Lazy module={import('../share/Offer.svelte')} name="Sharing">
    {#snippet children(Offer)}
      <Offer make={() => ({ kind: 'explorer', ...own })} {name}>
        <p>
          Whoever opens it can read its script, prompt and settings as you last saved them, and keep a copy.
          It holds no model or result. The file also runs on the command line, as <code>
            --explorer FILE
          </code>.
        </p>
      </Offer>
    {/snippet}
  </Lazy>
</ShareButton>
<button class="button quiet small" aria-label="Rename {name}" onclick={() => (isRenaming = true)}>
  Rename
</button>
<button class="button quiet small" aria-label="Delete {name}" onclick={() => (isDeleting = true)}>
  <Icon name="trash" />
</button>

<Dialog title="Rename {name}" width="28rem" bind:open={isRenaming}>
  <NameForm action="Rename" {name} onname={rename} />
  <p class="hint">Past runs and experiments keep the name that they were made under.</p>
</Dialog>
<DeleteDialog {name} bind:open={isDeleting} ondelete={() => choice.delete(own)}>
  <p>Its runs and experiments stay, and each holds its settings as they were.</p>
</DeleteDialog>
