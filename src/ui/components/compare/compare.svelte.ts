import { untrack } from 'svelte';
import { choicesOnPublished, choicesSchema } from '../../../app/compare/choices.ts';
import type { ComparisonReport, ComparisonRequest } from '../../../app/compare/comparer.ts';
import { latestOf, listSetsByDataset } from '../../../app/compare/listed-sets.ts';
import { Reports } from '../../../app/compare/reports.svelte.ts';
import { paced, Query } from '../../../app/query.svelte.ts';
import { Remembered } from '../../../app/remembered.svelte.ts';
import type { RouteView } from '../../../app/route.ts';
import { idsAgree } from '../../../datasets/dataset.ts';
import { DEFAULT_RULE } from '../../../explorers/escalation.ts';
import type { Comparison } from '../../../scoring/comparison.ts';
import { BILLED_ISSUES } from '../../../scoring/costs.ts';
import { GATES } from '../../../scoring/gates.ts';
import { cheapestKeeping, type Handoff, type Question } from '../../../scoring/handoff.ts';
import { ALL_METRICS, metricNamed, METRICS, RESOLVED } from '../../../scoring/metrics.ts';
import type { Goal } from '../../../scoring/policy.ts';
import { DEFAULT_PRICES, priceTableSchema } from '../../../scoring/prices.ts';
import { stepAt } from '../../../scoring/tradeoff.ts';
import { tradeoffFigure } from '../figure/tradeoff-figure.ts';

const prices = new Remembered('dowser.prices', priceTableSchema, DEFAULT_PRICES).followingOtherTabs();

/** A comparison that is on show, and what was asked of it. */
export interface Shown extends Pick<ComparisonReport, 'title' | 'titles'> {
  comparison: Comparison;
  question: Question;
  handoff: Handoff;
}

/** Where a comparison keeps its choices: the page's address, or a slide's own. */
interface Address {
  readonly view: RouteView;
  adjust(changes: RouteView): void;
}

/** The state of the Compare screen. The address holds the choices, and a worker does the sums. */
export class Compare {
  readonly reports = new Reports();
  readonly prices = prices;
  readonly listing = new Query(listSetsByDataset, paced);

  /** Where a slider is while it is held. Browsers limit how often an address may change. */
  #dragged = $state.raw<RouteView>({});

  readonly datasets = $derived(this.listing.result);
  /** With none named and no results of the user's own, it is the first published one, unless the address is about the starter set. */
  readonly dataset = $derived.by(() => {
    const { datasets = [] } = this;
    const { dataset: named, tab, recorded, open } = this.address.view;
    if (named !== undefined) return datasets.find(({ id }) => idsAgree(id, named));
    const isAboutStarter = tab === 'class' || (recorded ?? open) !== undefined;
    return latestOf(datasets) ?? datasets.find(({ isPublished }) => isAboutStarter || isPublished);
  });

  readonly choices = $derived.by(() => {
    const view = { ...this.address.view, ...this.#dragged };
    return this.dataset?.isPublished ? choicesOnPublished(view) : choicesSchema.parse(view);
  });
  /** In percent. */
  readonly threshold = $derived(this.choices.threshold ?? Math.round(DEFAULT_RULE.threshold * 100));
  readonly #keepPercent = $derived(this.choices.keep);

  readonly showsRecorded = $derived.by(() => {
    const { recorded } = this.choices;
    return recorded ? recorded === 'shown' : !this.dataset?.sets.some(({ runCount }) => runCount > 0);
  });
  /** All that can be ticked. */
  readonly sets = $derived.by(() => {
    const { sets = [], recorded = [] } = this.dataset ?? {};
    if (!this.showsRecorded) return sets;
    const isTaken = (name: string) => sets.some((own) => own.name === name);
    return [
      ...sets,
      ...recorded.map((set) => (isTaken(set.name) ? { ...set, name: `${set.name} (recorded)` } : set)),
    ];
  });

  /** Unless the address says otherwise, the recordings of only some tasks, since they would narrow the rest to those. */
  readonly hidden = $derived.by(() => {
    const { hide, reference, cheap, strong, left, right } = this.choices;
    if (this.address.view.hide !== undefined) return hide;
    return this.#partial.filter((id) => ![reference, cheap, strong, left, right].includes(id));
  });
  readonly #partial = $derived(
    this.sets.flatMap(({ id, recording, runCount }) =>
      recording && runCount < (this.dataset?.taskCount ?? 0) ? id : [],
    ),
  );

  readonly #ticked = $derived(
    this.sets.filter(({ id, runCount }) => runCount > 0 && !this.hidden.includes(id)),
  );

  /** Those on offer. A cascade that is only drawn has had no repairer. */
  readonly metrics = $derived(
    this.choices.tab !== 'escalate' && this.#ticked.some(({ repairs }) => repairs) ? ALL_METRICS : METRICS,
  );
  readonly metric = $derived(
    this.metrics.find(({ key }) => key === this.choices.metric) ??
      metricNamed(GATES[this.choices.gate].metric),
  );
  /** Whether explorers are judged with their repairers. Those without one are then left out. */
  readonly withRepairs = $derived(this.metric === RESOLVED);

  /** As text, so that a choice that changes no figure starts no work. */
  readonly #request = $derived.by(() => {
    if (!this.dataset || this.sets.length === 0) return undefined;
    const { reference, category, level, gate, top, markdown, cost } = this.choices;
    const { tab, cheap, strong, threshold, triggers, budget, quality, fitted } = this.choices;
    const isEscalating = tab === 'escalate';
    return JSON.stringify({
      datasetId: this.dataset.id,
      sets: this.#ticked.filter(({ repairs }) => repairs ?? !this.withRepairs),
      referenceId: reference,
      category,
      pair: { cheapId: cheap, strongId: strong },
      // That tab's slider reads a curve that is already worked out.
      rule:
        threshold === undefined || isEscalating || this.withRepairs
          ? undefined
          : { threshold: threshold / 100, triggers },
      policy: isEscalating ? { triggers, goal: goalOf(budget, quality) } : undefined,
      keepsFitted: fitted === 'shown',
      view: { level, gate, top, keepMarkdown: markdown === 'counted' },
      prices: this.prices.value,
      metric: this.metric.key,
      cost,
    } satisfies ComparisonRequest);
  });

  /** Never another dataset's. */
  readonly report = $derived.by(() => {
    const { latest } = this.reports;
    return this.#request && latest?.request.datasetId === this.dataset?.id ? latest : undefined;
  });

  readonly shown = $derived.by((): Shown | undefined => {
    if (!this.report?.comparison) return undefined;
    const { comparison, request, title, titles } = this.report;
    const question = {
      metric: metricNamed(request.metric),
      cost: request.cost,
      keepPercent: this.#keepPercent,
    };
    return { comparison, title, titles, question, handoff: cheapestKeeping(comparison, question) };
  });

  /** What the Escalate tab shows. It is absent until a report for that tab has come. */
  readonly escalating = $derived.by(() => {
    const { comparison, question, title } = this.shown ?? {};
    if (!comparison?.tradeoff || !question || title === undefined) return undefined;
    const { tradeoff, advice } = comparison;
    const { metric } = question;
    const step = stepAt(tradeoff, this.threshold / 100);
    const figure = tradeoffFigure(comparison, tradeoff, { step, metric, dataset: title });
    return { tradeoff, advice, metric, step, figure };
  });

  /** To be made by a component, whose end is the worker's. */
  constructor(readonly address: Address) {
    $effect(() => this.#ask());
    $effect(() => () => this.reports.stop());
  }

  choose(changes: RouteView): void {
    this.#dragged = {};
    this.address.adjust({ dataset: this.dataset?.id, ...changes });
  }

  drag(changes: RouteView): void {
    this.#dragged = changes;
  }

  /** What names a part of one dataset means nothing in another. */
  chooseDataset(dataset: string): void {
    const parts = ['category', 'hide', 'reference', 'open', 'cheap', 'strong', 'budget', 'quality'];
    this.choose({ ...Object.fromEntries(parts.map((key) => [key, undefined])), dataset });
  }

  /** Taking the other stage's explorer swaps the two. */
  choosePair(cheap = this.report?.pair?.cheapId, strong = this.report?.pair?.strongId): void {
    const { cheapId, strongId } = this.report?.pair ?? {};
    this.choose(cheap === strong ? { cheap: strongId, strong: cheapId } : { cheap, strong });
  }

  toggle(id: string): void {
    const { hidden } = this;
    const hide = hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id];
    this.choose({ hide: hide.length + this.#partial.length > 0 ? hide.join(',') : undefined });
  }

  /** Reads everything from storage again. */
  refresh(): void {
    this.reports.stop();
    this.#ask();
  }

  #ask(): void {
    const request = this.#request;
    if (request) untrack(() => this.reports.ask(JSON.parse(request) as ComparisonRequest));
  }
}

function goalOf(budget?: number, percent?: number): Goal | undefined {
  if (budget !== undefined) return { budget: budget / BILLED_ISSUES };
  return percent === undefined ? undefined : { quality: percent / 100 };
}
