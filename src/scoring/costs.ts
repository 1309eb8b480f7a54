import type { Prediction } from '../datasets/predictions.ts';
import { findExplorer } from '../explorers/index.ts';
import { catalogueFor } from '../models/catalogue.ts';
import { formatBytes, formatNumber } from '../text/format.ts';
import { totalTokens } from '../trace/summary.ts';
import type { Contender } from './comparison.ts';
import { dollarsFor, pricedAs, priceFor, type PriceTable } from './prices.ts';

export const COST_KEYS = ['time', 'tokens', 'price', 'download'] as const;
export type CostKey = (typeof COST_KEYS)[number];

export interface CostMeasure {
  label: string;
  /** One sentence, shown wherever the cost is. */
  meaning: string;
  /** What its numbers count, in a file. */
  unit: string;
  /** Paid once and not for each task, so that it has no interval. */
  isFixed?: boolean;
  format: (amount: number) => string;
  /** Of one run, or `undefined` if it is not known. */
  measure(prediction: Prediction, contender: Contender, prices: PriceTable): number | undefined;
}

/** The catalogue's models under all of their names: a GPU build is named for its precision. */
const DOWNLOAD_BYTES = new Map(
  [true, false].flatMap((hasF16) => {
    const { webllm, wllama } = catalogueFor({
      cores: 1,
      gpu: { description: '', hasF16, hasLargeBuffers: true },
    });
    return [...webllm, ...wllama].map(({ source, downloadBytes }) => [source.name, downloadBytes] as const);
  }),
);

export function hasNoModel({ explorer, model }: Pick<Contender, 'explorer' | 'model'>): boolean {
  return explorer !== undefined && model === undefined;
}

function runsInBrowser({ model }: Contender): boolean {
  return model !== undefined && model.engine !== 'endpoint';
}

export const COSTS: Record<CostKey, CostMeasure> = {
  time: {
    label: 'Time',
    meaning: 'Model and tool time for one task, without loading or indexing.',
    unit: 'ms',
    format: formatTime,
    measure: ({ agent_ms }) => agent_ms,
  },
  tokens: {
    label: 'Tokens',
    meaning: 'Input and output tokens for one task, over the runs that reported them.',
    unit: 'tokens',
    format: (tokens) => formatNumber(Math.round(tokens)),
    measure: ({ input_tokens: inputTokens, output_tokens: outputTokens, total_tokens }, contender) =>
      totalTokens({ inputTokens, outputTokens }) ?? total_tokens ?? (hasNoModel(contender) ? 0 : undefined),
  },
  price: {
    label: 'Price',
    meaning: "One task's tokens at the price table's rates. A model in the browser is free unless listed.",
    unit: 'USD',
    format: formatDollars,
    measure(prediction, contender, prices) {
      if (contender.meanPrice !== undefined) return contender.meanPrice;
      const price = priceFor(pricedAs(contender), prices);
      const isFree = hasNoModel(contender) || (!price && runsInBrowser(contender));
      return isFree ? 0 : price && dollarsFor(prediction, price);
    },
  },
  download: {
    label: 'Download',
    meaning: 'The size of the model that a browser fetches, once.',
    unit: 'bytes',
    isFixed: true,
    format: (bytes) => formatBytes(Math.round(bytes)),
    measure(_, contender) {
      if (findExplorer(contender.explorer)?.models.includes('encoder')) return undefined;
      if (hasNoModel(contender)) return 0;
      return runsInBrowser(contender) ? DOWNLOAD_BYTES.get(pricedAs(contender)) : undefined;
    },
  },
};

/** Never in minutes, which read badly on a log scale and in an interval. */
function formatTime(ms: number): string {
  const [amount, unit] = ms < 999.5 ? [ms, 'ms'] : [ms / 1000, 's'];
  return `${amount.toLocaleString('en-US', { maximumSignificantDigits: amount < 10 ? 2 : 3 })} ${unit}`;
}

/** A price for one task is often a fraction of a cent, so it is shown as the bill for this many. */
export const BILLED_ISSUES = 1000;

export function formatBill(price: number): string {
  const bill = price * BILLED_ISSUES;
  return bill < 9.995 ? formatDollars(bill) : `$${formatNumber(Math.round(bill))}`;
}

export const BILL = { label: `Bill for ${formatNumber(BILLED_ISSUES)} issues`, format: formatBill };

/** Cents where they tell, and two figures below that. */
function formatDollars(dollars: number): string {
  if (dollars === 0) return '$0';
  const digits = dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}
