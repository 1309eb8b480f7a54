import type { Trial } from './record.ts';

/** How far from the median a trial may be, as a share of it. */
export const OUTLIER_DISTANCE = 0.5;

/** Among the trials of one task on one side, by input tokens. A trial that reports none is never one. */
export function outliersAmong(trials: readonly Trial[]): Trial[] {
  const middle = median(trials.flatMap(({ measures }) => measures.inputTokens ?? []));
  return trials.filter(
    ({ measures: { inputTokens = middle } }) => Math.abs(inputTokens - middle) > OUTLIER_DISTANCE * middle,
  );
}

/** NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(at)] ?? NaN) + (sorted[Math.ceil(at)] ?? NaN)) / 2;
}
