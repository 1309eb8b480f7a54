<script lang="ts">
  import { fingerprintOf, methodOfSetup } from '../../experiments/method.ts';
  import { agentSettingsSchema, withCascade, type AgentSettings } from '../../experiments/plan-run.ts';
  import type { Explorer } from '../../explorers/explorer.ts';
  import type { ModelSpec } from '../../models/model.ts';
  import Dialog from '../components/Dialog.svelte';
  import Icon from '../components/Icon.svelte';
  import AgentFields from './AgentFields.svelte';
  import CascadeFields from './CascadeFields.svelte';
  import EvidenceList from './EvidenceList.svelte';

  const ANY_MODEL: ModelSpec = { engine: 'endpoint', name: '', contextTokens: 1 };

  let { explorer, settings = $bindable() }: { explorer: Explorer; settings: AgentSettings } = $props();
  let open = $state(false);
  const { preset, stages } = $derived(explorer);

  const fingerprintWith = (settings: AgentSettings) =>
    fingerprintOf(methodOfSetup({ explorer: explorer.name, model: ANY_MODEL, settings }));
  const isEdited = $derived(fingerprintWith(settings) !== fingerprintWith({}));

  /** A value that is out of range stays in its field, marked, and is not used. */
  function change(changes: AgentSettings) {
    const changed = agentSettingsSchema.safeParse({ ...settings, ...changes });
    if (changed.success) settings = changed.data;
  }
</script>

<button class="button opener" title="Settings" aria-haspopup="dialog" onclick={() => (open = true)}>
  <Icon name="sliders" /><span class="word">Settings</span>
  {#if isEdited}<span class="tag accent">{preset && settings.strict ? 'strict' : 'edited'}</span>{/if}
</button>

<Dialog title={stages ? 'Cascade' : 'Prompt and budgets'} width="48rem" bind:open>
  <form method="dialog">
    {#if stages}
      <CascadeFields {stages} onchange={(changes) => (settings = withCascade(explorer, settings, changes))} />
    {/if}
    {#if stages && preset}
      <details>
        <summary>
          Prompt and budgets of <code>{stages.strong.preset ? stages.strong.name : stages.cheap.name}</code>
        </summary>
        <AgentFields {preset} {settings} onchange={change} />
      </details>
    {:else if preset}
      <AgentFields {preset} {settings} onchange={change} />
    {/if}
    {#if explorer.weighsEvidence}
      <details>
        <summary>What scout weighs</summary>
        <EvidenceList ignored={settings.ignore ?? []} onchange={(ignore) => change({ ignore })} />
      </details>
    {/if}

    <footer>
      <button type="button" class="button quiet" disabled={!isEdited} onclick={() => (settings = {})}>
        Reset to defaults
      </button>
      <button class="button primary">Done</button>
    </footer>
  </form>
</Dialog>

<style>
  /* A projector's toolbar has no room for the word. */
  @media (60rem <= width < 90rem) {
    .opener {
      padding: 0 0.6rem;
    }

    .word {
      position: absolute;
      width: 1px;
      overflow: hidden;
      opacity: 0;
    }
  }

  form {
    display: grid;
    gap: 1rem;
  }

  summary {
    font-weight: 500;
    cursor: pointer;
  }

  details[open] summary {
    margin-bottom: 0.75rem;
  }

  footer {
    display: flex;
    justify-content: space-between;
  }
</style>
