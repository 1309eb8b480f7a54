import { qualityOf, type Comparison } from '../../../scoring/comparison.ts';
import { meaningAt, type Metric } from '../../../scoring/metrics.ts';
import { notesAbout } from '../../../scoring/notes.ts';
import { CURRENCIES } from '../../../scoring/policy-wording.ts';
import { describeScope } from '../../../scoring/tables.ts';
import { atRandom, type Step, type Tradeoff } from '../../../scoring/tradeoff.ts';
import type { Figure, Mark } from './figure.ts';

/** A cascade at every threshold and at one of them, beside escalating at random. */
export function tradeoffFigure(
  comparison: Comparison,
  tradeoff: Tradeoff,
  { step, metric, dataset }: { step: Step; metric: Metric; dataset: string },
): Figure {
  const { cheap, strong, steps, currency } = tradeoff;
  const alone = ({ id, name, value, cost }: typeof cheap): Mark => {
    const standing = comparison.standings.find((standing) => standing.id === id);
    return { name, value, cost, interval: standing && qualityOf(standing, metric).mean.paired };
  };
  const between: Mark[] = [
    { name: 'The least sure passed on', value: step.value, cost: step.cost, isOnCurve: true },
    { name: 'As many, at random', value: atRandom(tradeoff, step.share), cost: step.cost },
  ];
  return {
    title: `Escalating from ${cheap.name} to ${strong.name} on ${dataset}`,
    subtitle: describeScope(comparison),
    quality: metric,
    cost: { ...CURRENCIES[currency], unknown: '' },
    marks: [alone(cheap), alone(strong), ...(step.share > 0 && step.share < 1 ? between : [])],
    curve: steps,
    random: [cheap, { value: strong.value, cost: cheap.cost + strong.cost }],
    legend: `${metric.label}: ${meaningAt(comparison.view.level ?? 'file', metric)} The gold line passes on the least sure issues first, and the dashed line picks them at random. Bars are 95% intervals by task.`,
    notes: notesAbout(comparison, 'price').map(({ text }) => text),
  };
}
