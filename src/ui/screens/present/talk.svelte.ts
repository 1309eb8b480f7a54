import { getAbortSignal } from 'svelte';
import { Repository } from '../../../app/repository/repository.svelte.ts';
import type { RouteView } from '../../../app/route.ts';
import { PICKED } from '../../../app/showcase/picked.ts';
import { taskOfRun } from '../../../app/task-sets.svelte.ts';
import { messageOf } from '../../../text/errors.ts';
import type { Router } from '../../shell/router.svelte.ts';
import { beatsOf } from './beats.ts';
import { loadCast, type Cast } from './cast.ts';
import { deckOf, indexOfPlace, isAboutRun, placesOf, type DeckPlace, type SlideName } from './deck.ts';
import { Figures } from './figures.svelte.ts';
import { openStory } from './stories.svelte.ts';

/** In place of a slide's name: every slide on one page. */
const ALL = 'all';

/** What Present shows. The address holds the runs and the place, so a reload loses nothing. */
export class Talk {
  cast = $state.raw<Cast>();
  problem = $state<string>();
  repository = $state.raw<Repository>();

  readonly figures: Figures;
  readonly stories = { win: openStory(PICKED.win), loss: openStory(PICKED.loss) };

  readonly deck = $derived.by(() => deckOf(this.router.view));
  readonly hasRun = $derived(this.deck.some(isAboutRun));
  readonly showsAll = $derived.by(() => this.router.view.slide === ALL);

  /** Absent for a user's own issue. */
  readonly task = $derived(this.cast && taskOfRun(this.cast.lead.spec));
  readonly issue = $derived.by(() => {
    const reference = this.cast?.lead.spec.task;
    return reference && 'issue' in reference ? reference.issue : (this.task?.issue ?? '');
  });
  readonly beats = $derived(beatsOf(this.cast?.lead.events ?? []));
  readonly places = $derived(
    placesOf(this.deck, {
      beats: this.beats.length,
      hasRival: !!this.cast?.rival,
      hasLabel: !!this.task?.label,
    }),
  );
  readonly index = $derived.by(() =>
    indexOfPlace(this.places, this.router.view.slide, this.router.view.step),
  );
  readonly place: DeckPlace = $derived(this.places[this.index] ?? { slide: 'title', step: 0 });

  /** The last step of each slide. */
  readonly ends = $derived(this.places.filter(({ slide }, at) => this.places[at + 1]?.slide !== slide));

  /** As text, so that turning a slide loads nothing. */
  readonly #wanted = $derived.by(() => {
    const { task, run, beside } = this.router.view;
    return this.hasRun ? JSON.stringify({ task, run, beside }) : undefined;
  });
  readonly #variant = $derived(this.cast?.lead.spec.variant);
  readonly #snapshotId = $derived(this.task?.set.snapshotOf(this.task) ?? this.cast?.lead.spec.snapshot);

  /** To be made by a component, whose end is the workers'. */
  constructor(readonly router: Router) {
    this.figures = new Figures(router);
    $effect(() => {
      if (this.#wanted) void this.#load(JSON.parse(this.#wanted) as RouteView, getAbortSignal());
      else [this.cast, this.problem] = [undefined, undefined];
    });
    $effect(() => {
      const repository = this.#snapshotId
        ? new Repository(this.#snapshotId, { variant: this.#variant })
        : undefined;
      this.repository = repository;
      return () => repository?.close();
    });
  }

  move(by: number): void {
    const place = this.places[Math.min(Math.max(this.index + by, 0), this.places.length - 1)];
    if (place) this.show(place);
  }

  /** Past the rest of a long replay, or back to the start of a slide. */
  skip(direction: 1 | -1): void {
    const starts = this.places.filter(
      ({ step }, at) => step === 0 && Math.sign(at - this.index) === direction,
    );
    const place = starts.at(direction === 1 ? 0 : -1);
    if (place) this.show(place);
  }

  show({ slide, step }: DeckPlace): void {
    this.#adjust(this.deck, { slide, step: step === 0 ? undefined : String(step) });
  }

  showAll(): void {
    this.#adjust(this.deck, { slide: ALL, step: undefined });
  }

  arrange(deck: readonly SlideName[]): void {
    this.#adjust(deck, {});
  }

  /** The address lists the slides only where it would otherwise mean others. */
  #adjust(deck: readonly SlideName[], changes: RouteView): void {
    const implied = deckOf({ ...this.router.view, ...changes, slides: undefined });
    this.router.adjust({ ...changes, slides: deck.join() === implied.join() ? undefined : deck.join() });
  }

  async #load(wanted: RouteView, signal: AbortSignal): Promise<void> {
    try {
      const cast = await loadCast(wanted);
      if (!signal.aborted) [this.cast, this.problem] = [cast, undefined];
    } catch (error) {
      if (!signal.aborted) [this.cast, this.problem] = [undefined, messageOf(error)];
    }
  }
}
