import { formatCount, formatNumber } from '../text/format.ts';
import type { Estimate } from './bootstrap.ts';
import { BILL, BILLED_ISSUES } from './costs.ts';
import type { Metric } from './metrics.ts';
import type { Advice } from './policy.ts';
import { atRandom, type Currency, type Step, type Tradeoff } from './tradeoff.ts';
import { formatPoints } from './wording.ts';

const ISSUES = formatCount(BILLED_ISSUES, 'issue');

/** `format` takes the cost of one issue. */
export const CURRENCIES: Record<Currency, { label: string; format: (cost: number) => string }> = {
  dollars: BILL,
  calls: {
    label: `Passed on, of ${ISSUES}`,
    format: (share) => formatNumber(Math.round(share * BILLED_ISSUES)),
  },
};

export function formatShare(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function describeStep(tradeoff: Tradeoff, { share, value, cost }: Step, metric: Metric): string {
  const { cheap, strong, currency } = tradeoff;
  const score = `${formatPoints(value)} on ${metric.label}`;
  const bill = currency === 'dollars' ? `, at ${BILL.format(cost)} for ${ISSUES}` : '';
  if (share === 0) return `${cheap.name} alone scores ${score}${bill}.`;
  if (share === 1) return `Passing every issue to ${strong.name} scores ${score}${bill}.`;
  return `Passing the least sure ${formatShare(share)} to ${strong.name} scores ${score}${bill}. At random, ${formatPoints(atRandom(tradeoff, share))}.`;
}

export function describePolicy({ policy, chosen }: Advice, { cheap }: Tradeoff): string {
  if (chosen.share === 0) return `Use ${cheap.name} alone.`;
  if (chosen.share === 1) return `Pass every issue to ${policy.strongName}.`;
  return `Pass an issue to ${policy.strongName} when ${cheap.name} is less than ${formatShare(policy.threshold)} sure.`;
}

/** The most that the test's intervals support, and then how the policy stands against chance. */
export function conclusionOf(
  { policy, tested }: Advice,
  { cheap }: Tradeoff,
  metric: Metric,
): { claim: string; againstChance?: string } {
  const helps = ({ paired }: Estimate) => paired?.every((end) => (metric.lowerIsBetter ? end < 0 : end > 0));
  if (!tested.value.paired)
    return { claim: `${formatCount(tested.tasks, 'task')} are too few to tell whether escalating helps.` };
  if (!helps(tested.overCheap))
    return { claim: `These tasks do not show that passing issues on beats ${cheap.name} alone.` };
  return {
    claim: `Paying for ${policy.strongName} on ${formatShare(tested.share)} of issues beats ${cheap.name} alone.`,
    againstChance: helps(tested.overRandom)
      ? 'It also beats passing on as many at random.'
      : 'Its lead over passing on as many at random is within chance.',
  };
}
