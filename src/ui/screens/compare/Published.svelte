<script lang="ts">
  import { formatList } from '../../../text/format.ts';
  import FigureView from '../../components/figure/FigureView.svelte';
  import Panel from '../../components/Panel.svelte';
  import { ISSUELOC, ISSUELOC_SOURCE, LOCAGENT, LOCAGENT_SOURCE } from './published.ts';

  const cheaper = formatList(ISSUELOC.cheaper);
</script>

{#snippet source({ citation, arxiv }: typeof LOCAGENT_SOURCE)}
  {citation}, <a href="https://arxiv.org/abs/{arxiv}" target="_blank" rel="noreferrer">arXiv {arxiv}</a>.
{/snippet}

<div class="published folds">
  <p class="hint">
    These are the studies' own figures for large models. Dowser measured none of them. Their tasks, machines
    and prices differ, so they do not compare with each other or with your results.
  </p>
  <Panel title="IssueLoc-Bench, as published">
    <div class="study">
      <h3>Cheaper explorers keep most of the quality</h3>
      <p class="hint">
        The range over {cheaper}, against {ISSUELOC.reference}. The study has two arms: 499 tasks of SWE-bench
        Verified, and 500 mined ones. None wins on every axis.
      </p>
      <dl>
        {#each ISSUELOC.ranges as { label, percent: [low, high] } (label)}
          <div>
            <dt>{label}</dt>
            <dd style:--low="{low}%" style:--high="{high}%">{low}–{high}%</dd>
          </div>
        {/each}
      </dl>
      <p class="hint">
        Each track runs from 0 to 100%. A bar is a range over explorers, not an interval. Hit@3: A changed
        file is among the first 3. F1: How well the whole answer overlaps the changed files.
      </p>
    </div>
    {#snippet footer()}{@render source(ISSUELOC_SOURCE)}{/snippet}
  </Panel>
  <Panel title="LocAgent, as published">
    <div class="study">
      <h3>A tuned 32B model comes close at a seventh of the price</h3>
      <p class="hint">{LOCAGENT.subtitle}. {LOCAGENT.legend}</p>
      <FigureView figure={LOCAGENT} />
    </div>
    {#snippet footer()}{@render source(LOCAGENT_SOURCE)}{/snippet}
  </Panel>
</div>

<style>
  .published {
    display: grid;
    grid-template: auto minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    gap: 0.625rem;
    min-height: 0;
  }

  .published > p {
    grid-column: 1 / -1;
    padding-inline: 0.25rem;
  }

  .study {
    display: flex;
    flex-direction: column;
    gap: 0.4rem;
    min-height: 100%;
  }

  a {
    white-space: nowrap;
  }

  h3 {
    font-size: var(--text-title);
    font-weight: 620;
  }

  dl {
    display: grid;
    flex: 1;
    align-content: space-evenly;
    gap: 0.75rem;
    padding-block: 0.5rem;
  }

  dl div {
    position: relative;
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    padding-bottom: 1.1rem;
    font-weight: 550;
  }

  dd {
    font-size: var(--text-title);
    font-weight: 650;
  }

  dd::before,
  dd::after {
    content: '';
    position: absolute;
    inset: auto 0 0;
    height: 0.875rem;
    border-radius: 0.25rem;
    background: var(--sunken);
  }

  dd::after {
    inset-inline: var(--low) calc(100% - var(--high));
    background: var(--accent);
  }
</style>
