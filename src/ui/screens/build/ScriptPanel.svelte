<script lang="ts">
  import { saveFile } from '../../../app/save-file.ts';
  import { summaryOf, type OwnExplorer } from '../../../experiments/own-explorer.ts';
  import { codeIn } from '../../../explorers/scripts/script.ts';
  import Dialog from '../../components/Dialog.svelte';
  import SettingsForm from '../../components/explorers/SettingsForm.svelte';
  import Icon from '../../components/Icon.svelte';
  import Panel from '../../components/Panel.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';
  import { CONTEXT_HELP, signatureOf } from './context-help.ts';
  import Editor from './Editor.svelte';

  let { build, own }: { build: Build; own: OwnExplorer } = $props();
  const { openTask } = getApp();
  const { choice, code } = $derived(build);
  const formId = $props.id();
  let showsHelp = $state(false);
  let showsSettings = $state(false);

  /** Only while the code is as it was run, since an edit moves its lines. */
  const problem = $derived(
    codeIn(openTask.trace?.spec.config) === code && openTask.report?.status !== 'answered'
      ? openTask.report?.message
      : undefined,
  );
  const fileName = $derived(/\.m?[jt]s$/.test(own.name) ? own.name : `${own.name}.js`);
</script>

{#snippet form()}
  <SettingsForm
    id={formId}
    explorer={choice.explorer}
    without="code"
    bind:settings={() => choice.settings, (settings) => build.change(settings)}
  />
{/snippet}

{#if code === undefined}
  <Panel title="Settings">
    <div class="vstack">
      <p>{summaryOf(own)}</p>
      {@render form()}
    </div>
  </Panel>
{:else}
  <Panel title="Script" scrolls={false}>
    {#snippet aside()}
      <span class="hint">{build.saveProblem ? 'Not saved' : 'Saved as you type'}</span>
      <button class="button quiet small" aria-haspopup="dialog" onclick={() => (showsHelp = true)}>
        <Icon name="help" />Help
      </button>
      <button
        class="button quiet small"
        aria-label="Settings"
        title="Settings"
        aria-haspopup="dialog"
        onclick={() => (showsSettings = true)}
      >
        <Icon name="sliders" />
      </button>
      <button
        class="button quiet small"
        aria-label="Save as a file"
        title="Save as a file, for the command line"
        onclick={() => saveFile(fileName, new Blob([code], { type: 'text/javascript' }))}
      >
        <Icon name="download" />
      </button>
    {/snippet}
    <div class="script">
      <Editor {code} {problem} onchange={(code) => build.change({ ...choice.settings, code })} />
      {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
    </div>
  </Panel>
{/if}

<Dialog title="Settings of {own.name}" width="44rem" bind:open={showsSettings}>{@render form()}</Dialog>
<Dialog title="What a script can use" width="52rem" bind:open={showsHelp}>
  <p>
    A script exports one function. It gets the context below, and returns paths, best first: <code>
      a.py
    </code>, or
    <code>a.py:Class.method</code> for a function. It may be TypeScript. Ctrl+Space completes a name, Ctrl+Enter
    runs, and Escape then Tab leaves the editor.
  </p>
  <dl class="folds">
    {#each CONTEXT_HELP as help (help)}<dt><code>{signatureOf(help)}</code></dt>
      <dd>{help.gives}</dd>{/each}
  </dl>
</Dialog>

<style>
  .script {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    height: calc(100% + 0.75rem);
    margin: 0 -0.875rem;
    border-top: 1px solid var(--line);

    @media (width < 60rem) {
      height: 55dvh;
    }
  }

  .notice {
    border-radius: 0;
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 0.35rem 1rem;
    font-size: var(--text-small);
  }
</style>
