import type { Label } from '../datasets/manifests.ts';
import { compare, type CompareOptions } from '../scoring/compare.ts';
import type { Comparison } from '../scoring/comparison.ts';
import type { SharedComparison } from './shared-comparison.ts';

/** Scores a shared comparison afresh. Of `labels`, those of its tasks count. */
export function scoreComparison(
  { sets, taskIds, choices, prices }: SharedComparison,
  labels: readonly Label[],
  options: CompareOptions,
): Comparison {
  const wanted = new Set(taskIds);
  const own = labels.filter(({ instance_id }) => wanted.has(instance_id));
  if (own.length === 0) throw new Error('None of its tasks has a label here, so nothing can be scored.');
  const reference = sets.find(({ id }) => id === choices.reference) ?? sets[0];
  return compare(own, sets, reference?.id ?? '', { prices, ...options });
}
