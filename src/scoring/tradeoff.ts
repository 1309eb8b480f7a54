import type { Trigger } from '../trace/spec.ts';
import { meanOf } from './bootstrap.ts';
import type { DrawnCascade } from './drawn-cascade.ts';
import type { Scored } from './scored.ts';

/** What escalating is paid in: US dollars where both explorers have a price, and otherwise calls of the strong one. */
export type Currency = 'dollars' | 'calls';

/** A cascade at one threshold. `cost` is for one issue. */
export interface Step {
  threshold: number;
  /** Of the issues, the part that is passed on. */
  share: number;
  value: number;
  cost: number;
}

/** What passing issues from a cheap explorer to a strong one buys, at every threshold. */
export interface Tradeoff {
  currency: Currency;
  /** From the lowest threshold. */
  steps: Step[];
  /** Each explorer by itself. */
  cheap: Alone;
  strong: Alone;
  hasConfidence: boolean;
}

interface Alone extends Pick<Step, 'value' | 'cost'> {
  id: string;
  name: string;
}

export function currencyOf({ cheap, strong }: Pick<DrawnCascade, 'cheap' | 'strong'>): Currency {
  return meanIn(cheap, 'price') < meanIn(strong, 'price') ? 'dollars' : 'calls';
}

export function tradeoffOf(
  cascade: DrawnCascade,
  triggers: Trigger[],
  metric: string,
  currency = currencyOf(cascade),
): Tradeoff {
  const inDollars = currency === 'dollars';
  const alone = (scored: Scored, calls: number): Alone => ({
    id: scored.contender.id,
    name: scored.contender.name,
    value: meanIn(scored, metric),
    cost: inDollars ? meanIn(scored, 'price') : calls,
  });
  return {
    currency,
    steps: cascade.curve(triggers, [metric, 'price']).map(({ threshold, share, means }) => ({
      threshold,
      share,
      value: means[metric] ?? NaN,
      cost: inDollars ? (means.price ?? NaN) : share,
    })),
    cheap: alone(cascade.cheap, 0),
    strong: alone(cascade.strong, 1),
    hasConfidence: cascade.hasConfidence,
  };
}

/** The first step is at a threshold of 0, so there always is one. */
export function stepAt({ steps }: Tradeoff, threshold: number): Step {
  const step = steps.findLast((step) => step.threshold <= threshold);
  if (!step) throw new Error(`${threshold} is no threshold.`);
  return step;
}

/** The quality to expect from passing on this share of the issues, picked by lot. */
export function atRandom({ cheap, strong }: Tradeoff, share: number): number {
  return cheap.value + share * (strong.value - cheap.value);
}

function meanIn({ columns }: Scored, key: string): number {
  const column = columns.get(key);
  return column ? meanOf(column) : NaN;
}
