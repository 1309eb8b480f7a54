<script lang="ts">
  import { DraftSetup } from '../../../app/experiments/draft.svelte.ts';
  import { importLinkedPack, job } from '../../../app/library/imports.ts';
  import { HOSTED_PACKS } from '../../../app/offline/hosted.ts';
  import { importedSets, setWithId } from '../../../app/task-sets.svelte.ts';
  import { idsAgree } from '../../../datasets/dataset.ts';
  import { methodOfSetup, nameOf } from '../../../experiments/method.ts';
  import { explorerNamed } from '../../../explorers/index.ts';
  import type { ModelSpec } from '../../../models/model.ts';
  import { setupsIn, type SharedSetup } from '../../../share/shared-setup.ts';
  import { messageOf } from '../../../text/errors.ts';
  import { formatBytes, formatCount } from '../../../text/format.ts';
  import Icon from '../../components/Icon.svelte';
  import JobStatus from '../../components/JobStatus.svelte';
  import ScriptText from '../../components/ScriptText.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { Experiments } from '../../shell/experiments.svelte.ts';
  import Sheet from './Sheet.svelte';

  let { shared }: { shared: SharedSetup } = $props();
  const app = getApp();
  const { sample, repeats } = $derived(shared);
  const dataset = $derived(setWithId(shared.dataset)?.dataset);
  const pack = $derived(HOSTED_PACKS.find(({ datasetId }) => idsAgree(datasetId, shared.dataset)));
  const datasetName = $derived(dataset?.name ?? shared.datasetName ?? shared.dataset);

  const { rows = [], problem } = $derived.by(() => {
    try {
      return { rows: setupsIn(shared).map((setup) => ({ ...setup, name: nameOf(methodOfSetup(setup)) })) };
    } catch (error) {
      return {
        problem: `This set-up cannot be used here; another version may have made it. ${messageOf(error)}`,
      };
    }
  });

  /** Fills in the new experiment, and shows it. */
  function takeSetup(): void {
    const { draft, supply } = app.keep(Experiments);
    const isLost = draft.setups.some(({ isEdited }) => isEdited);
    if (isLost && !confirm('Replace the experiment that you were setting up, and its settings?')) return;
    // A link only names models. One that the reader has not loaded is left for them to choose.
    const loaded = (named?: ModelSpec) => supply.seen.find(({ name }) => name === named?.name);
    draft.name = shared.name ?? '';
    draft.repeats = shared.repeats;
    draft.isSample = shared.sample !== undefined;
    if (shared.sample) ({ size: draft.sampleSize, seed: draft.sampleSeed } = shared.sample);
    draft.setups = setupsIn(shared).map(({ explorer, model, settings = {} }) => {
      const own = settings.savedAs === undefined ? undefined : { name: settings.savedAs, explorer, settings };
      const setup = new DraftSetup(explorerNamed(explorer), own);
      setup.settings = settings;
      setup.model = loaded(model);
      return setup;
    });
    draft.offer(app.models);
    app.router.show('experiments', { dataset: shared.dataset });
  }
</script>

<Sheet title="An experiment's set-up{shared.name ? `: ${shared.name}` : ''}">
  <p>
    {sample ? `${formatCount(sample.size, 'task')} of` : 'Every task of'}
    <strong>{datasetName}</strong>{sample ? `, sampled with seed ${sample.seed}` : ''}, with
    {formatCount(repeats, 'repeat')}.
  </p>
  {#if problem}
    <p class="notice danger" role="alert">{problem}</p>
  {:else}
    <ul aria-label="Explorers">
      {#each rows as { name, settings }, at (at)}
        <li>
          {name}
          {#if typeof settings?.code === 'string'}<ScriptText code={settings.code} />{/if}
          {#if settings?.prompt}
            <details>
              <summary class="hint">Its prompt</summary>
              <pre class="notice">{settings.prompt}</pre>
            </details>
          {/if}
        </li>
      {/each}
    </ul>
    {#if rows.some(({ model, encoder }) => model ?? encoder)}
      <p class="hint">A link loads no model. You choose one on the next screen, and it may be another.</p>
    {/if}
  {/if}
  {#if !dataset && pack}
    <p class="notice">This site has {pack.name}, which this browser needs first.</p>
  {:else if !dataset && importedSets()}
    <p class="notice" role="status">
      This browser does not have {datasetName}. Import it in the <a href="#/library">Library</a>, then open
      this link again.
    </p>
  {/if}
  {#if pack}<JobStatus />{/if}
  {#snippet actions()}
    {#if !dataset && pack}
      <button class="button primary" disabled={job.isRunning} onclick={() => importLinkedPack(pack.url)}>
        <Icon name="download" />Download it ({formatBytes(pack.bytes)})
      </button>
    {/if}
    <button class={['button', { primary: dataset }]} disabled={!dataset || !!problem} onclick={takeSetup}>
      Use this set-up
    </button>
    <span class="hint">It fills in a new experiment. Nothing runs until you press Start.</span>
  {/snippet}
</Sheet>

<style>
  ul {
    margin: 0;
    padding-left: 1.25rem;
  }

  pre {
    white-space: pre-wrap;
  }
</style>
