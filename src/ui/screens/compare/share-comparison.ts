import { isRecorded, resultsOf } from '../../../app/compare/listed-sets.ts';
import { COMPARE_KEYS, hrefOf } from '../../../app/route.ts';
import type { SharedComparison } from '../../../share/shared-comparison.ts';
import type { Compare } from '../../components/compare/compare.svelte.ts';

/** The fragment of the view itself, if every reader has all that it shows. */
export function shortLinkTo({ report, address, choices, dataset }: Compare): string | undefined {
  if (dataset?.isPublished) return hrefOf('compare', { ...address.view, dataset: dataset.id });
  if (!report?.request.sets.every(({ id }) => isRecorded(id))) return undefined;
  const hide = address.view.hide && choices.hide.filter(isRecorded).join(',');
  return hrefOf('compare', { ...address.view, dataset: report.request.datasetId, recorded: 'shown', hide });
}

/** What is on show: the results that are ticked, on the tasks that they have in common. */
export async function shareComparison(compare: Compare, withLabels: boolean): Promise<SharedComparison> {
  const { shown, report, address } = compare;
  if (!shown || !report) throw new Error('There is no comparison to share.');
  const { reference, failedLabels } = shown.comparison;
  // With the failed runs, so that the reader too is told what is missing.
  const labels = [...shown.comparison.labels, ...failedLabels];
  const { datasetId, sets, prices, cost } = report.request;
  const taskIds = new Set(labels.map(({ instance_id }) => instance_id));
  const view = {
    ...address.view,
    dataset: undefined,
    hide: undefined,
    reference: reference.id,
    cheap: report.pair?.cheapId,
    strong: report.pair?.strongId,
  };
  const choices = COMPARE_KEYS.flatMap((key) => (view[key] === undefined ? [] : [[key, view[key]] as const]));

  return {
    kind: 'comparison',
    title: shown.title,
    dataset: datasetId,
    choices: Object.fromEntries(choices),
    prices: cost === 'price' ? prices : undefined,
    taskIds: [...taskIds],
    labels: withLabels ? labels : undefined,
    sets: await Promise.all(
      sets.map(async (set) => {
        const { id, name, explorer, model, repairs } = set;
        const results = (await resultsOf(set)).filter(({ taskId }) => taskIds.has(taskId));
        return {
          id,
          name,
          explorer,
          model,
          repairs,
          predictions: results.map(({ prediction }) => prediction),
        };
      }),
    ),
  };
}
