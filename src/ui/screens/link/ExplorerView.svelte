<script lang="ts">
  import { ownExplorers } from '../../../app/own-explorers.ts';
  import { ownExplorerSchema, summaryOf } from '../../../experiments/own-explorer.ts';
  import { script } from '../../../explorers/scripts/script.ts';
  import type { SharedExplorer } from '../../../share/shared-setup.ts';
  import { messageOf } from '../../../text/errors.ts';
  import ScriptText from '../../components/ScriptText.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Sheet from './Sheet.svelte';

  let { shared }: { shared: SharedExplorer } = $props();
  const { router, openTask } = getApp();
  const own = $derived(ownExplorerSchema.parse(shared));
  const { prompt, code, ...others } = $derived(own.settings);
  const name = $derived(ownExplorers.nameFor(own));
  const isKept = $derived(ownExplorers.get(name) !== undefined);
  let problem = $state<string>();

  function keep() {
    try {
      router.show(own.explorer === script.name ? 'build' : 'explore', {
        explorer: openTask.choice.keep(own),
      });
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<Sheet title="An explorer: {own.name}">
  <p>{summaryOf(own)}</p>
  {#if typeof code === 'string'}<ScriptText {code} />{/if}
  {#if prompt}<pre class="notice">{prompt}</pre>{/if}
  <details>
    <summary class="hint">All of its settings</summary>
    <pre class="notice">{JSON.stringify(others, null, 2)}</pre>
  </details>
  {#if isKept}
    <p role="status">You already have it, as <code>{name}</code>.</p>
  {:else if name !== own.name}
    <p role="status">
      You have another <code>{own.name}</code>, which stays as it is. This one will be <code>{name}</code>.
    </p>
  {/if}
  {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
  {#snippet actions()}
    <button class="button primary" onclick={keep}>{isKept ? 'Use it' : 'Add to my explorers'}</button>
    <span class="hint">Nothing runs, and no model is loaded, until you ask.</span>
  {/snippet}
</Sheet>

<style>
  pre {
    white-space: pre-wrap;
  }
</style>
