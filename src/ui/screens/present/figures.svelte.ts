import { COMPARE_KEYS, type RouteView } from '../../../app/route.ts';
import { LADDER_BENCHMARK } from '../../../app/showcase/ladder.ts';
import { publishedWithId } from '../../../experiments/published/sources.ts';
import { Compare } from '../../components/compare/compare.svelte.ts';
import type { Router } from '../../shell/router.svelte.ts';

/** It has the most models with a price. */
const FRONTIER_BENCHMARK = 'loc-bench';
/** Scout and the priced models are left, so that they have the height of the plot to themselves. */
const LEFT_OUT = publishedWithId(FRONTIER_BENCHMARK)?.runs.filter(({ id, bill }) => id !== 'scout' && !bill);
const FRONTIER = { dataset: FRONTIER_BENCHMARK, hide: LEFT_OUT?.map(({ id }) => id).join(',') };

/** The comparisons behind a talk. They are worked out at its start, so that no slide waits for them or for the Wi-Fi. */
export class Figures {
  readonly plot: Compare;
  readonly escalation: Compare;

  /** Whether the speaker set them on Compare. */
  readonly areChosen = $derived.by(() => this.router.view.dataset !== undefined);

  /** To be made by a component, whose end is the workers'. */
  constructor(private readonly router: Router) {
    this.plot = this.#compare((view) => ({ ...(this.areChosen ? view : FRONTIER), tab: 'plot' }));
    this.escalation = this.#compare((view) => ({
      ...view,
      dataset: view.dataset ?? LADDER_BENCHMARK,
      tab: 'escalate',
    }));
  }

  #compare(viewFrom: (choices: RouteView) => RouteView): Compare {
    const { router } = this;
    return new Compare({
      get view() {
        return viewFrom(Object.fromEntries(COMPARE_KEYS.map((key) => [key, router.view[key]])));
      },
      // A slide's own dataset stays out of the address, where it would be the other slide's too.
      adjust: (changes) => router.adjust({ ...changes, dataset: router.view.dataset }),
    });
  }
}
