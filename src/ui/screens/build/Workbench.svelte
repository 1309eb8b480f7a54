<script lang="ts">
  import { untrack } from 'svelte';
  import { explorerNameSchema } from '../../../experiments/own-explorer.ts';
  import { scout } from '../../../explorers/scout.ts';
  import { formatDifference, formatPoints } from '../../../scoring/wording.ts';
  import { EVIDENCE_KINDS } from '../../../search/scout/evidence/kinds.ts';
  import { formatEmphasis } from '../../../search/scout/tuning.ts';
  import { formatCount } from '../../../text/format.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Icon from '../../components/Icon.svelte';
  import NameForm from '../../components/NameForm.svelte';
  import Panel from '../../components/Panel.svelte';
  import MissingSnapshot from '../../components/task/MissingSnapshot.svelte';
  import TaskPicker from '../../components/task/TaskPicker.svelte';
  import WaitProgress from '../../components/WaitProgress.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';
  import ExamTag from './ExamTag.svelte';
  import LiveRanking from './LiveRanking.svelte';
  import { Workbench } from './workbench.svelte.ts';

  const MOST = 3;

  let { build }: { build: Build } = $props();
  const app = getApp();
  const { router, openTask } = app;
  const bench = app.keep(Workbench);
  const { weighing, emphasis } = bench;
  const { set, ready } = $derived(build);
  const isWeighed = $derived(weighing.result?.datasetId === set.dataset.id);
  const changes = $derived(formatEmphasis(emphasis.value));
  const original = $derived(openTask.toRun(undefined).issue);
  let issue = $derived(original);
  let isNaming = $state(false);

  const weigh = () => bench.weigh(set, ready.practice);

  // Only the shipped tasks are sure to be quick.
  $effect(() => {
    if (set.dataset.isShipped && !untrack(() => isWeighed)) void untrack(weigh);
    return () => weighing.cancel();
  });

  function save(typed: string) {
    const { data: name, error } = explorerNameSchema.safeParse(typed);
    if (name === undefined) throw new Error(error.issues[0]?.message);
    build.create(name, { explorer: scout.name, settings: { emphasis: changes } }, 'scores');
    if (build.saveProblem) throw new Error(build.saveProblem);
  }
</script>

<div class="full-screen">
  <div class="hstack wrap">
    <a class="button quiet" href={router.hrefTo('build', { explorer: undefined, pane: undefined })}>
      <Icon name="left" />Templates
    </a>
    <h2>Scout's workbench</h2>
    <div><TaskPicker isCompact /></div>
    <button
      class="button primary"
      aria-haspopup="dialog"
      disabled={!changes}
      onclick={() => (isNaming = true)}
    >
      Save as an explorer
    </button>
  </div>
  <MissingSnapshot />

  <div class="columns folds">
    <Panel title="Issue" scrolls={false}>
      {#snippet aside()}
        <ExamTag {build} />
        <button class="button quiet small" disabled={issue === original} onclick={() => (issue = original)}>
          Undo my edits
        </button>
      {/snippet}
      <textarea aria-label="The issue" spellcheck="false" bind:value={issue}></textarea>
    </Panel>

    <Panel title="Evidence">
      {#snippet aside()}
        <button class="button quiet small" disabled={!changes} onclick={() => (emphasis.value = {})}>
          Reset
        </button>
      {/snippet}
      <section class="score" aria-label="Practice score">
        {#if weighing.isRunning}
          <WaitProgress progress={weighing.progress ?? {}} />
        {:else if isWeighed && bench.score !== undefined}
          {const gain = $derived(bench.score - (bench.usualScore ?? 0))}
          <p>
            <strong>{formatPoints(bench.score)}</strong>
            <span class={['tag', { accent: gain > 0, danger: gain < 0 }]}>{formatDifference(gain)}</span>
            <span class="hint">
              MRR on {formatCount(weighing.result?.tasks.length ?? 0, 'practice task')}
            </span>
          </p>
        {:else}
          {#if weighing.problem}<p class="notice danger" role="alert">{weighing.problem}</p>{/if}
          <button
            class="button small"
            disabled={ready.practice.length === 0 || build.labels.size === 0}
            onclick={weigh}
          >
            Score it on {formatCount(ready.practice.length, 'practice task')}
          </button>
        {/if}
      </section>
      {#each Object.entries(EVIDENCE_KINDS) as [kind, meaning] (kind)}
        {const factor = $derived(emphasis.value[kind] ?? 1)}
        <label title={meaning}>
          {kind}
          <input
            type="range"
            aria-label={kind}
            min="0"
            max={MOST}
            step="0.1"
            value={factor}
            oninput={({ currentTarget }) =>
              (emphasis.value = { ...emphasis.value, [kind]: currentTarget.valueAsNumber })}
          />
          <span class={{ hint: factor === 1 }} aria-hidden="true">×{factor.toFixed(1)}</span>
        </label>
      {/each}
    </Panel>

    <LiveRanking {issue} emphasis={emphasis.value} />
  </div>
</div>

<Dialog title="Save as your own explorer" width="28rem" bind:open={isNaming}>
  <p class="hint">
    It is scout with <code>{changes}</code>. It can then take the exam, and join any experiment.
  </p>
  <NameForm action="Save" name="my-scout" onname={save} />
</Dialog>

<style>
  h2 {
    margin-right: auto;
    font-size: var(--text-title);
    font-weight: 620;
  }

  .columns {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 25fr) minmax(0, 25fr) minmax(0, 50fr);
    gap: 0.625rem;
    min-height: 0;
  }

  textarea {
    height: 100%;
    min-height: 12rem;
    font: var(--text-small) / 1.5 var(--mono);
    resize: none;
  }

  .score {
    min-height: 2.75rem;
  }

  .score strong {
    margin-right: 0.25rem;
    font-size: 1.75rem;
  }

  label {
    display: grid;
    grid-template-columns: 5.2rem minmax(0, 1fr) 2.2rem;
    gap: 0.4rem;
    align-items: center;
    min-height: 2.1rem;
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }

  label input[type='range'] {
    padding: 0;
  }
</style>
