import type { Dataset } from '../../datasets/dataset.ts';
import type { Label } from '../../datasets/manifests.ts';
import { findExplorer } from '../../explorers/index.ts';
import type { Contender, Note } from '../../scoring/comparison.ts';
import { BILLED_ISSUES } from '../../scoring/costs.ts';
import { isFitted } from '../../search/scout/weights.ts';
import { formatCount } from '../../text/format.ts';
import { labelOf, predictionsOf, type Figures } from './figures.ts';
import type { PublishedBenchmark } from './sources.ts';

const files = import.meta.glob<Figures>('../../../datasets/published/figures/*.json', { import: 'default' });

export interface Published {
  /** It has labels and no tasks, since no issue's text is shipped. */
  dataset: Dataset;
  contenders: Contender[];
}

export async function loadPublished({
  id,
  name,
  credit,
  caveat,
  runs,
}: PublishedBenchmark): Promise<Published> {
  const figures = await files[`../../../datasets/published/figures/${id}.json`]?.();
  if (!figures) throw new Error(`This copy of Dowser has no figures for ${name}.`);
  const labels = figures.tasks.map(labelOf);
  return {
    dataset: { id, name, credit, caveat, isShipped: true, tasks: [], labels, excluded: [] },
    contenders: runs.map(({ bill, ...run }) => {
      const predictions = predictionsOf(figures.tasks, figures.runs[run.id] ?? {});
      return {
        ...run,
        predictions,
        // Ours lack a row only where the repository could not be had, which is no miss of theirs.
        taskIds: run.explorer ? predictions.map(({ instance_id }) => instance_id) : undefined,
        meanPrice: bill === undefined ? undefined : bill / BILLED_ISSUES,
      };
    }),
  };
}

/** Leaves out the repositories that scout's weights were fitted on, if any contender uses those weights. */
export function withoutFitted(
  labels: readonly Label[],
  contenders: readonly Pick<Contender, 'explorer'>[],
): { labels: readonly Label[]; note?: Note } {
  const unseen = labels.filter(({ repo = '' }) => !isFitted(repo));
  const usesScout = contenders.some(({ explorer }) => findExplorer(explorer)?.needs.includes('scout'));
  if (!usesScout || unseen.length === labels.length) return { labels };
  const text = `Left out: ${formatCount(labels.length - unseen.length, 'task')} from repositories that scout was fitted on.`;
  return { labels: unseen, note: { text } };
}
