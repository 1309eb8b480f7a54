<script lang="ts">
  import { saveFile } from '../../../app/save-file.ts';
  import { LEVELS } from '../../../scoring/levels.ts';
  import { messageOf } from '../../../text/errors.ts';
  import Choice from '../../components/Choice.svelte';
  import type { Compare } from '../../components/compare/compare.svelte.ts';
  import Segmented from '../../components/Segmented.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { exportsOf, type Export } from './exports.ts';
  import ShareComparison from './ShareComparison.svelte';

  const TABS = [
    { value: 'escalate', text: 'Escalate' },
    { value: 'plot', text: 'Plot' },
    { value: 'table', text: 'Table' },
    { value: 'tasks', text: 'Tasks' },
    { value: 'published', text: 'As published' },
    { value: 'class', text: 'Class' },
  ];

  let { compare, onimport }: { compare: Compare; onimport: () => void } = $props();
  const { router } = getApp();
  const { tab, category, level } = $derived(compare.choices);
  const isPublished = $derived(compare.dataset?.isPublished);
  const tabs = $derived(TABS.filter(({ value }) => value !== 'class' || !isPublished));
  const isComparing = $derived(tab !== 'published' && tab !== 'class');
  const categories = $derived(compare.report?.categories ?? []);
  const exports = $derived(exportsOf(compare));
  let problem = $state<string>();

  async function save({ fileName, make }: Export) {
    problem = undefined;
    try {
      const contents = await make();
      if (contents) saveFile(fileName, contents);
    } catch (error) {
      problem = `${fileName} could not be made: ${messageOf(error)}`;
    }
  }
</script>

<div class="toolbar hstack wrap">
  <Segmented label="View" options={tabs} value={tab} onchange={(tab) => compare.choose({ tab })} />
  {#if tab !== 'published'}
    <Choice
      bare
      label="Dataset"
      options={compare.datasets?.map(({ id, name }) => ({ value: id, text: name })) ?? []}
      value={compare.dataset?.id}
      onchange={(id) => compare.chooseDataset(id)}
    />
  {/if}
  {#if isComparing}
    {#if categories.length > 0}
      <Choice
        bare
        label="Category"
        options={[
          { value: '', text: 'All categories' },
          ...categories.map((value) => ({ value, text: value })),
        ]}
        value={categories.find((known) => known === category) ?? ''}
        onchange={(category) => compare.choose({ category: category || undefined })}
      />
    {/if}
    {#if compare.report?.hasFunctions}
      <Choice
        bare
        label="Level"
        options={LEVELS.map((value) => ({ value, text: `By ${value}` }))}
        value={level}
        onchange={(level) => compare.choose({ level })}
      />
    {/if}
    {#if compare.dataset && !isPublished}<button class="button quiet small" onclick={onimport}>
        Add results
      </button>{/if}
  {/if}
  {#if exports.length > 0}
    <div class="exports hstack wrap" role="group" aria-label="Export">
      <span class="hint">{tab === 'published' ? 'Export the plot' : 'Export'}</span>
      {#each exports as file (file.label)}
        <button class="button small" onclick={() => save(file)}>{file.label}</button>
      {/each}
    </div>
  {/if}
  {#if compare.shown && isComparing}
    <ShareComparison {compare} />
    <a
      class="button small"
      href={router.hrefTo('present', {
        slide: tab === 'escalate' ? 'escalate' : 'plot',
        step: undefined,
        dataset: compare.dataset?.id,
      })}
    >
      Present
    </a>
  {/if}
  {#if problem}<p class="notice danger" role="alert">{problem}</p>{/if}
</div>

<style>
  .exports {
    gap: 0.3rem;
    margin-left: auto;
  }

  .notice {
    flex-basis: 100%;
  }
</style>
