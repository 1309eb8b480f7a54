import type { Level } from './levels.ts';

export interface Metric {
  key: string;
  label: string;
  /** One sentence, shown wherever the metric is. It speaks of files; see `meaningAt`. */
  meaning: string;
  lowerIsBetter?: boolean;
  /** It depends heavily on the length of the answer, which must then be shown beside it. */
  dependsOnLength?: boolean;
}

interface RankingMetric extends Metric {
  /** From 0 to 1. The ranking has no repeats, and is empty if there was no valid answer. */
  measure(ranking: readonly string[], gold: ReadonlySet<string>): number;
}

export function meaningAt(level: Level, { meaning }: Metric): string {
  return meaning.replaceAll('file', level);
}

function found(ranking: readonly string[], gold: ReadonlySet<string>, k = Infinity): number {
  return ranking.slice(0, k).filter((path) => gold.has(path)).length;
}

function hitAt(k: number): RankingMetric {
  return {
    key: `hit@${k}`,
    label: `Hit@${k}`,
    meaning:
      k === 1 ? 'The first file is one that the fix changed.' : `A changed file is among the first ${k}.`,
    measure: (ranking, gold) => Number(found(ranking, gold, k) > 0),
  };
}

function accuracyAt(k: number): RankingMetric {
  return {
    key: `acc@${k}`,
    label: `Acc@${k}`,
    meaning:
      k === 1
        ? 'The first file is a changed file; the same as Hit@1.'
        : `The first ${k} hold every changed file, or as many as fit.`,
    measure: (ranking, gold) => Number(found(ranking, gold, k) === Math.min(k, gold.size)),
  };
}

export const METRICS: readonly RankingMetric[] = [
  hitAt(1),
  hitAt(3),
  hitAt(5),
  {
    key: 'mrr',
    label: 'MRR',
    meaning: 'One divided by the rank of the first changed file.',
    measure(ranking, gold) {
      const rank = ranking.findIndex((path) => gold.has(path)) + 1;
      return rank === 0 ? 0 : 1 / rank;
    },
  },
  {
    key: 'recall@3',
    label: 'R@3',
    meaning: 'The share of the changed files that are among the first 3.',
    measure: (ranking, gold) => found(ranking, gold, 3) / gold.size,
  },
  {
    key: 'f1',
    label: 'F1',
    meaning: 'How well the whole answer overlaps the changed files. Extra files lower it.',
    dependsOnLength: true,
    measure: (ranking, gold) => (2 * found(ranking, gold)) / (ranking.length + gold.size),
  },
  {
    key: 'exact',
    label: 'Exact',
    meaning: 'The answer is the changed files and nothing else.',
    dependsOnLength: true,
    measure: (ranking, gold) => Number(ranking.length === gold.size && found(ranking, gold) === gold.size),
  },
  {
    key: 'error_rate',
    label: 'Errors',
    meaning: 'There was no valid answer, which scores zero on everything else.',
    lowerIsBetter: true,
    measure: (ranking) => Number(ranking.length === 0),
  },
  accuracyAt(1),
  accuracyAt(3),
  accuracyAt(5),
  accuracyAt(10),
];

/** It comes from a report, and not from the ranking. */
export const RESOLVED: Metric = {
  key: 'resolved',
  label: 'Resolved',
  meaning: "A repairer that was handed the ranking wrote a patch, and the patch passed the task's tests.",
};

export const ALL_METRICS: readonly Metric[] = [...METRICS, RESOLVED];

export function metricNamed(key: string): Metric {
  const metric = ALL_METRICS.find((metric) => metric.key === key);
  if (metric) return metric;
  throw new Error(`There is no metric named "${key}".`);
}
