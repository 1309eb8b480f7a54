import { explorerNamed } from '../../explorers/index.ts';
import { setupsIn, type SharedSetup } from '../../share/shared-setup.ts';
import { DraftSetup } from '../experiments/draft.svelte.ts';
import { Experiments } from '../experiments/experiments.svelte.ts';
import type { Explore } from '../explore/explore.svelte.ts';

/** Fills in the new experiment, and shows it. */
export function takeSetup(shared: SharedSetup, explore: Explore): void {
  const { draft, supply } = Experiments.of(explore);
  draft.name = shared.name ?? '';
  draft.repeats = shared.repeats;
  draft.isSample = shared.sample !== undefined;
  if (shared.sample) ({ size: draft.sampleSize, seed: draft.sampleSeed } = shared.sample);
  draft.setups = setupsIn(shared).map(({ explorer, model, settings = {} }) => {
    const setup = new DraftSetup(explorerNamed(explorer));
    setup.settings = settings;
    // Only ever a model that the reader has loaded.
    setup.model = supply.seen.find(({ name }) => name === model?.name);
    return setup;
  });
  if (explore.models.current) draft.offer(explore.models.current.spec);
  explore.router.show('experiments', { dataset: shared.dataset });
}
