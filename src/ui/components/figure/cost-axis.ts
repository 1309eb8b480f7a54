import { ticks as roundNumbers } from 'd3-array';

/** The share of the axis that a cost of zero has to itself, left of the break. */
const ZERO_SHARE = 0.14;
/** Room beyond the outermost costs, as a share of their span, and the least of it in powers of ten. */
const PADDING = 0.1;
const LEAST_PADDING = 0.12;

/** In pixels. */
const TICK_WIDTH = 68;

/** The ticks within one power of ten, and the least ratio between neighbours. */
const ROUND_NUMBERS = [
  { leads: [1, 1.5, 2, 3, 5, 7], ratio: 2 / 1.5 },
  { leads: [1, 2, 5], ratio: 2 },
  { leads: [1, 3], ratio: 3 },
];

interface CostAxis {
  /** From 0 at the left to 1 at the right. */
  place: (cost: number) => number;
  ticks: number[];
  /** Where the axis is broken, if it holds zero and more. */
  breakAt?: number;
}

/** From zero, so that a cost that grows with the number of issues draws a straight line. */
export function linearCostAxis(costs: readonly number[], width: number): CostAxis {
  const most = Math.max(...costs) || 1;
  return {
    place: (cost) => 0.03 + (0.94 * cost) / most,
    ticks: roundNumbers(0, most, width / TICK_WIDTH / 1.8),
  };
}

/** A logarithmic axis, since costs differ by orders of magnitude, with a place of its own for zero. */
export function costAxis(costs: readonly number[], width: number): CostAxis {
  const powers = costs.filter((cost) => cost > 0).map(Math.log10);
  if (powers.length === 0) return { place: () => 0.5, ticks: costs.slice(0, 1) };

  const hasZero = powers.length < costs.length;
  const start = hasZero ? ZERO_SHARE : 0;
  const padding = Math.max(LEAST_PADDING, (Math.max(...powers) - Math.min(...powers)) * PADDING);
  const [low, high] = [Math.min(...powers) - padding, Math.max(...powers) + padding];
  const place = (cost: number) =>
    cost > 0 ? start + ((1 - start) * (Math.log10(cost) - low)) / (high - low) : ZERO_SHARE * 0.35;
  const leastGap = (TICK_WIDTH * (high - low)) / (width * (1 - start));
  const ticks = ticksBetween(low, high, leastGap).filter(
    (tick) => !hasZero || (place(tick) - place(0)) * width > TICK_WIDTH,
  );
  return hasZero ? { place, ticks: [0, ...ticks], breakAt: start } : { place, ticks };
}

/** The finest round numbers that stand far enough apart. All three arguments are in powers of ten. */
function ticksBetween(low: number, high: number, leastGap: number): number[] {
  const powers = Array.from(
    { length: Math.floor(high) - Math.floor(low) + 1 },
    (_, at) => Math.floor(low) + at,
  );
  const leads = ROUND_NUMBERS.find(({ ratio }) => Math.log10(ratio) >= leastGap)?.leads ?? [1];
  return powers
    .filter((power) => power % Math.ceil(leastGap) === 0)
    .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
    .filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high);
}
