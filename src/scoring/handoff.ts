import { formatCount, formatList } from '../text/format.ts';
import { FEWEST_TASKS, hasIntervals, qualityOf, type Comparison, type Standing } from './comparison.ts';
import { COSTS, type CostKey } from './costs.ts';
import type { Metric } from './metrics.ts';
import { ROUNDING } from './sign-test.ts';
import { formatPercent, formatReduction } from './wording.ts';

export const DEFAULT_KEEP_PERCENT = 90;

/** What a comparison is asked: which metric, against which cost, and how much of it must be kept. */
export interface Question {
  metric: Metric;
  cost: CostKey;
  keepPercent: number;
}

export interface Handoff {
  /** Those shown to keep the share, whatever they cost. */
  keeping: Standing[];
  /** The cheapest of them. Absent if the data cannot name one. */
  choice?: Standing;
  /** Why that one, or why none. */
  reason: string;
}

/** The cheapest explorer whose retention is at least the share asked for, at its paired interval's lower end. */
export function cheapestKeeping(comparison: Comparison, question: Question): Handoff {
  const { reference, standings } = comparison;
  const { metric, cost, keepPercent } = question;
  if (metric.lowerIsBetter)
    return { keeping: [], reason: `${metric.label} are nothing to keep. Choose another metric.` };
  if (!hasIntervals(comparison)) {
    const tooFew = `That is too few to tell: run at least ${FEWEST_TASKS}.`;
    const hint =
      hintFromFew(comparison, question) ??
      `There ${comparison.labels.length === 1 ? 'is' : 'are'} only ${formatCount(comparison.labels.length, 'task')}.`;
    return { keeping: [], reason: `${hint} ${tooFew}` };
  }
  if (!qualityOf(reference, metric).retention) {
    return {
      keeping: [],
      reason: `The reference scores zero on ${metric.label}, so there is nothing to keep.`,
    };
  }

  const lowerEnd = (standing: Standing) => qualityOf(standing, metric).retention?.paired?.[0] ?? 0;
  const keeping = standings.filter((standing) => reaches(lowerEnd(standing), keepPercent));
  const [choice] = keeping
    .filter(({ costs }) => costs[cost])
    .sort((a, b) => costOf(a, cost) - costOf(b, cost) || lowerEnd(b) - lowerEnd(a));
  const uncosted = keeping.filter((standing) => !standing.costs[cost] && standing !== reference);
  const costName = COSTS[cost].label.toLowerCase();

  const sentences: string[] = [];
  if (choice && choice !== reference) sentences.push(...caseFor(choice, question));
  else if (choice)
    sentences.push(`It is the reference. Nothing known to be cheaper is shown to keep ${keepPercent}%.`);
  else if (uncosted.length === 0) sentences.push(`No other explorer is shown to keep ${keepPercent}%.`);
  if (uncosted.length > 0) {
    const names = formatList(uncosted.map(({ name }) => name));
    sentences.push(
      `${names} ${uncosted.length > 1 ? 'keep' : 'keeps'} ${keepPercent}%, with no figure for ${costName}.`,
    );
  }
  return { keeping, choice, reason: sentences.join(' ') };
}

function costOf({ costs }: Standing, cost: CostKey): number {
  return costs[cost]?.mean.value ?? NaN;
}

/** What the means alone say, which is no finding. */
function hintFromFew({ standings, labels }: Comparison, { metric, cost, keepPercent }: Question) {
  const kept = (standing: Standing) => qualityOf(standing, metric).retention?.value ?? 0;
  const [cheapest] = standings
    .filter((standing) => standing.costs[cost] && reaches(kept(standing), keepPercent))
    .sort((a, b) => costOf(a, cost) - costOf(b, cost) || kept(b) - kept(a));
  if (!cheapest || standings.length === 1) return undefined;
  return `On only ${formatCount(labels.length, 'task')} it looks like ${cheapest.name}, which may be chance.`;
}

function* caseFor(choice: Standing, { metric, cost, keepPercent }: Question) {
  const { value = 0, paired, clustered } = qualityOf(choice, metric).retention ?? {};
  const reduction = choice.costs[cost]?.reduction?.value;
  yield `It keeps ${formatPercent(value)} of ${metric.label}, and at least ${formatPercent(paired?.[0] ?? 0)}.`;
  if (reduction !== undefined) yield `${COSTS[cost].label}: ${formatReduction(reduction)}.`;
  if (clustered && !reaches(clustered[0], keepPercent)) {
    yield `In other repositories it may keep as little as ${formatPercent(clustered[0])}.`;
  }
}

function reaches(share: number, percent: number): boolean {
  return share >= percent / 100 - ROUNDING;
}
