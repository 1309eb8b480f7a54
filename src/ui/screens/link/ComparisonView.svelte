<script lang="ts">
  import { proxy } from 'comlink';
  import { choicesSchema } from '../../../app/compare/choices.ts';
  import { isRecorded } from '../../../app/compare/listed-sets.ts';
  import { Job } from '../../../app/job.svelte.ts';
  import { importedSets, setWithId } from '../../../app/task-sets.svelte.ts';
  import { startShareWorker } from '../../../app/workers.ts';
  import { labelsWithRepos } from '../../../datasets/manifests.ts';
  import type { Comparison } from '../../../scoring/comparison.ts';
  import { GATES } from '../../../scoring/gates.ts';
  import { cheapestKeeping } from '../../../scoring/handoff.ts';
  import { meaningAt, metricNamed, RESOLVED } from '../../../scoring/metrics.ts';
  import { notesAbout } from '../../../scoring/notes.ts';
  import type { SharedComparison } from '../../../share/shared-comparison.ts';
  import { storageProblem } from '../../../store/database.ts';
  import { saveSharedResults } from '../../../store/shared-results.ts';
  import { formatCount } from '../../../text/format.ts';
  import Notes from '../../components/compare/Notes.svelte';
  import ReferenceTable from '../../components/compare/ReferenceTable.svelte';
  import { figureOf } from '../../components/figure/figure.ts';
  import FigureView from '../../components/figure/FigureView.svelte';
  import Panel from '../../components/Panel.svelte';
  import ScriptText from '../../components/ScriptText.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Banner from './Banner.svelte';

  interface Props {
    shared: SharedComparison;
    fingerprint: string;
  }

  /** The choices that name a set of results. */
  const SET_CHOICES = ['reference', 'left', 'right', 'cheap', 'strong'];

  let { shared, fingerprint }: Props = $props();
  const { router } = getApp();
  const { title, sets, taskIds } = $derived(shared);
  const choices = $derived(choicesSchema.parse(shared.choices));
  const question = $derived({
    metric: metricNamed(choices.metric ?? GATES[choices.gate].metric),
    cost: choices.cost,
    keepPercent: choices.keep,
  });

  const dataset = $derived(setWithId(shared.dataset)?.dataset);
  const ownLabels = $derived(dataset?.labels.length ? labelsWithRepos(dataset) : undefined);
  const labels = $derived(ownLabels ?? (importedSets() && shared.labels));
  const scoring = new Job<Comparison>();
  const comparison = $derived(scoring.result);
  let problem = $state<string>();

  function score() {
    if (!labels) return;
    const { level, gate, top, markdown, cheap, strong, threshold, triggers } = choices;
    const view = { level, gate, top, keepMarkdown: markdown === 'counted' };
    const withRepairs = question.metric === RESOLVED;
    const escalation =
      !withRepairs && cheap && strong && threshold !== undefined
        ? { cheapId: cheap, strongId: strong, threshold: threshold / 100, triggers }
        : undefined;
    const options = { view, escalation, withRepairs, intervalsFor: [question.metric.key, question.cost] };
    void scoring.start(({ signal, report }) =>
      startShareWorker().callOnce(signal, (work) => work.compare(shared, labels, options, proxy(report))),
    );
  }

  $effect(() => {
    score();
    return () => scoring.cancel();
  });

  async function keep(datasetId: string) {
    const ids = await saveSharedResults({ ...shared, dataset: datasetId }, fingerprint);
    const here = Object.entries(shared.choices).map(([key, value]) => [
      key,
      SET_CHOICES.includes(key) ? (ids.get(value) ?? value) : value,
    ]);
    const recorded = sets.some(({ id }) => isRecorded(id)) ? 'shown' : undefined;
    router.show('compare', { ...Object.fromEntries(here), dataset: datasetId, recorded });
  }

  const detail = $derived.by(() => {
    if (ownLabels) return 'Scored afresh, against the labels in this browser.';
    return labels
      ? "Scored afresh, against the sender's labels: this browser has none for the dataset."
      : 'It holds no labels, and this browser has none for the dataset. Import that in the Library to see scores.';
  });
</script>

<div class="screen vstack">
  <Banner
    headline="A comparison on {title}"
    {detail}
    subject="{formatCount(sets.length, 'explorer')} × {formatCount(taskIds.length, 'task')}"
    sender={shared.sender}
    {fingerprint}
    caveat="The answers, time and tokens are the sender's claim, so a link is no proof for grading. {dataset?.caveat ??
      ''}"
  >
    {#if dataset}
      <button
        class="button primary"
        title="Stores them in this browser, and opens them on the Compare screen"
        onclick={() => keep(dataset.id).catch((error: unknown) => (problem = storageProblem(error)))}
      >
        Add to my results
      </button>
    {:else}
      <a class="button" href="#/library">Import the dataset</a>
    {/if}
  </Banner>
  {#if problem ?? scoring.problem}<p class="notice danger" role="alert">{problem ?? scoring.problem}</p>{/if}

  {#each sets as { id, name, code } (id)}
    {#if code !== undefined}
      <details><summary class="hint">The script of {name}</summary><ScriptText {code} /></details>
    {/if}
  {/each}

  {#if comparison}
    {const figure = $derived(figureOf(comparison, question, title))}
    {#if sets.length > 1}
      <Panel title="Quality against cost" scrolls={false}>
        <div class="plot"><FigureView {figure} /></div>
        {#snippet footer()}{figure.legend}{/snippet}
      </Panel>
    {/if}
    <Panel title="Table" scrolls={false}>
      <ReferenceTable
        shown={{ comparison, question, title, titles: [], handoff: cheapestKeeping(comparison, question) }}
      />
      {#snippet footer()}
        {question.metric.label}: {meaningAt(choices.level, question.metric)}
        <Notes notes={notesAbout(comparison, question.cost, 'repositories')} />
      {/snippet}
    </Panel>
  {:else if scoring.isRunning}
    <progress aria-label="Scoring" value={scoring.progress?.fraction ?? 0}></progress>
    <p><button class="button" onclick={() => scoring.cancel()}>Cancel</button></p>
  {:else if labels && !scoring.problem}
    <p><button class="button" onclick={score}>Score it</button></p>
  {/if}
</div>

<style>
  .screen {
    max-width: 70rem;
    margin: auto;
    padding: 0.625rem 0.75rem 0.75rem;
  }

  .plot {
    position: relative;
    display: grid;
    height: min(24rem, 75vw);
  }
</style>
