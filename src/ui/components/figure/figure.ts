import { hasIntervals, qualityOf, type Comparison } from '../../../scoring/comparison.ts';
import { BILL, COSTS } from '../../../scoring/costs.ts';
import { DRAWN_CASCADE_ID } from '../../../scoring/drawn-cascade.ts';
import { cheapestKeeping, type Question } from '../../../scoring/handoff.ts';
import { meaningAt } from '../../../scoring/metrics.ts';
import { notesAbout } from '../../../scoring/notes.ts';
import type { Interval } from '../../../scoring/resample.ts';
import { describeScope } from '../../../scoring/tables.ts';

/** One explorer in a figure. Scores are fractions. */
export interface Mark {
  name: string;
  value: number;
  interval?: Interval;
  /** Without one, it is a dashed line across the plot. */
  cost?: number;
  costInterval?: Interval;
  /** Given where the score depends on it. */
  answerSize?: number;
  isReference?: boolean;
  /** Whether it is shown to keep enough of the reference, and whether it is the cheapest that does. */
  keeps?: boolean;
  isChoice?: boolean;
  /** The point of the curve that the threshold picks. */
  isOnCurve?: boolean;
}

/** Quality against cost, ready to draw. */
export interface Figure {
  title: string;
  subtitle: string;
  quality: { label: string; lowerIsBetter?: boolean };
  cost: { label: string; unknown: string; format: (amount: number) => string };
  marks: Mark[];
  /** A cascade at every threshold, from the lowest. */
  curve?: { cost: number; value: number }[];
  /** The two ends of escalating at random. With it the cost axis is linear, and no frontier is drawn. */
  random?: Figure['curve'];
  /** The share of the reference that is to be kept. */
  bar?: { value: number; label: string };
  /** How to read it. */
  legend: string;
  notes: string[];
}

export function figureOf(comparison: Comparison, question: Question, dataset: string): Figure {
  const { reference, standings, view, escalation } = comparison;
  const { metric, cost, keepPercent } = question;
  const { label, meaning, format, isFixed } = COSTS[cost];
  const { keeping, choice } = cheapestKeeping(comparison, question);
  const marks = standings.map((standing): Mark => {
    const { value, paired } = qualityOf(standing, metric).mean;
    const spent = standing.costs[cost]?.mean;
    return {
      name: standing.name,
      answerSize: metric.dependsOnLength ? standing.answerSize : undefined,
      value,
      interval: paired,
      cost: spent?.value,
      costInterval: spent?.paired,
      isReference: standing === reference,
      keeps: keeping.includes(standing),
      isChoice: standing === choice,
      isOnCurve: standing.id === DRAWN_CASCADE_ID,
    };
  });
  const curve = escalation?.curve.flatMap(({ means }) => {
    const [spent, value] = [means[cost], means[metric.key]];
    return spent === undefined || value === undefined ? [] : { cost: spent, value };
  });
  const hasPoints = marks.some((mark) => mark.cost !== undefined);
  const kept = (qualityOf(reference, metric).mean.value * keepPercent) / 100;
  const hasBar = !metric.lowerIsBetter && kept > 0 && standings.length > 1;
  return {
    title: `${metric.label}${hasPoints ? ` against ${label.toLowerCase()}` : ''} on ${dataset}`,
    subtitle: describeScope(comparison),
    quality: metric,
    cost: {
      ...(cost === 'price' ? BILL : { label: isFixed ? label : `${label} for one task`, format }),
      unknown: `${label} not known`,
    },
    marks,
    curve,
    bar: hasBar ? { value: kept, label: `Shaded: over ${keepPercent}% of the reference` } : undefined,
    legend: [
      `${metric.label}: ${meaningAt(view.level ?? 'file', metric)}`,
      hasPoints && `${label}: ${meaning}`,
      hasIntervals(comparison) && 'Bars are 95% intervals by task.',
      hasPoints && 'Filled points are the Pareto frontier: the best for their cost.',
      curve?.length && 'The gold line is the cascade at every threshold.',
      hasBar && keeping.length > 0 && `A name in blue keeps ${keepPercent}% at its retention's lower end.`,
      marks.some((mark) => mark.cost === undefined) &&
        `A dashed line has no figure for ${label.toLowerCase()}.`,
    ]
      .filter(Boolean)
      .join(' '),
    notes: notesAbout(comparison, cost).map(({ text }) => text),
  };
}

/** Only quality and cost: no reference, and no share of it to keep. */
export function withoutHandoff(figure: Figure): Figure {
  return {
    ...figure,
    bar: undefined,
    marks: figure.marks.map((mark) => ({ ...mark, isReference: false, keeps: false, isChoice: false })),
    legend: figure.legend.replace(/ A name in blue[^.]*\./, ''),
  };
}
