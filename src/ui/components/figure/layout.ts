import { paretoFrontier } from '../../../scoring/frontier.ts';
import type { Interval } from '../../../scoring/resample.ts';
import { formatPoints } from '../../../scoring/wording.ts';
import { costAxis, linearCostAxis } from './cost-axis.ts';
import type { Figure, Mark } from './figure.ts';
import {
  boxAround,
  LINE_HEIGHT,
  placeLabels,
  shortened,
  stackLabels,
  widthOf,
  type Anchor,
  type Box,
} from './labels.ts';

const MARGIN = { left: 46, top: 32, right: 14, bottom: 48 };
/** Between the end of the lines and their labels. */
const LEADER_WIDTH = 22;
const BAR_SPACING = 14;
/** Between the end of the cost axis and the explorers that have no cost. */
const GUTTER = 24;
const TRAIL_STEP = 12;

/** A mark in pixels. For a horizontal line, `x` is where its interval is drawn. */
export interface Spot extends Anchor {
  mark: Mark;
  across?: Interval;
  upright?: Interval;
  onFrontier?: boolean;
}

export type FigureLayout = ReturnType<typeof layOut>;

/** Where everything goes in an area, in pixels. */
export function layOut(figure: Figure, area: Box) {
  const longest = Math.max(150, (area.right - area.left) * 0.36);
  const prefix = sharedPrefix(figure.marks.map(({ name }) => name));
  const textOf = (mark: Mark) => labelOf({ ...mark, name: mark.name.slice(prefix.length) }, longest);
  const costed = figure.marks.flatMap((mark) =>
    mark.cost === undefined ? [] : { ...mark, cost: mark.cost },
  );
  const uncosted = figure.marks.filter(({ cost }) => cost === undefined).sort((a, b) => b.value - a.value);
  const labelRoom = Math.max(0, ...uncosted.map((mark) => widthOf(textOf(mark)) + LEADER_WIDTH));
  const frame: Box = {
    left: area.left + MARGIN.left,
    top: area.top + MARGIN.top,
    right: area.right - Math.max(MARGIN.right, labelRoom),
    bottom: area.bottom - (costed.length > 0 ? MARGIN.bottom : LINE_HEIGHT),
  };
  const width = frame.right - frame.left;

  const domain = qualityDomain(figure);
  const yOf = (value: number) =>
    frame.bottom - ((value - domain[0]) / (domain[1] - domain[0])) * (frame.bottom - frame.top);
  const spotOf = (mark: Mark, x: number): Spot => ({
    mark,
    x,
    y: yOf(mark.value),
    text: textOf(mark),
    upright: mark.interval && [yOf(mark.interval[0]), yOf(mark.interval[1])],
  });

  // The lines' intervals stand in a strip apart from the axis, where they cannot be read as a cost.
  const strip = costed.length === 0 ? width : Math.min(width / 3, uncosted.length * BAR_SPACING);
  const stripStart = frame.right - strip;
  const hasBoth = costed.length > 0 && uncosted.length > 0;
  const axisEnd = hasBoth ? stripStart - GUTTER : frame.right;
  const axisWidth = axisEnd - frame.left;
  const lines = uncosted.map((mark, at) => spotOf(mark, stripStart + ((at + 0.5) * strip) / uncosted.length));

  const costs = costed.flatMap(({ cost, costInterval = [] }) => [cost, ...costInterval]);
  const { curve: steps = [] } = figure;
  const axis = (figure.random ? linearCostAxis : costAxis)(
    [...costs, ...steps.map(({ cost }) => cost)],
    axisWidth,
  );
  const xAt = (share: number) => frame.left + share * axisWidth;
  const xOf = (cost: number) => xAt(axis.place(cost));
  const best = paretoFrontier(costed, figure.quality.lowerIsBetter);
  const points = costed.map((mark): Spot => ({
    ...spotOf(mark, xOf(mark.cost)),
    across: mark.costInterval && [xOf(mark.costInterval[0]), xOf(mark.costInterval[1])],
    onFrontier: best.includes(mark),
  }));
  const frontier = points.filter(({ onFrontier }) => onFrontier && !figure.random).sort((a, b) => a.x - b.x);

  const lineOf = (line: typeof steps) => line.map(({ cost, value }) => ({ x: xOf(cost), y: yOf(value) }));
  const [curve, random] = [lineOf(steps), lineOf(figure.random ?? [])];

  const bar = figure.bar && { y: yOf(figure.bar.value), text: figure.bar.label };
  const rules = [...lines, ...(bar ? [bar] : [])].map(({ y }) =>
    boxAround([frame.left, y], [frame.right, y], 0),
  );
  const ends = byWeight(lines).map((line) => ({ ...line, x: frame.right }));
  const lineLabels = stackLabels(ends, { ...frame, left: frame.right + LEADER_WIDTH });
  const pointLabels = placeLabels(
    byWeight(points),
    { ...frame, left: frame.left + 2, top: frame.top - 8, right: hasBoth ? axisEnd : area.right },
    [...points.flatMap(barsOf), ...[frontier, curve, random].flatMap(trailOf), ...rules],
  );
  return {
    frame,
    levels: levelsIn(domain).map((percent) => ({ y: yOf(percent / 100), text: String(percent) })),
    points,
    lines,
    frontier,
    curve,
    random,
    bar,
    axisEnd,
    /** Where the explorers with no cost are fenced off from those with one. */
    fenceAt: hasBoth ? axisEnd + GUTTER / 2 : undefined,
    ticks: axis.ticks.map((cost) => ({ x: xOf(cost), text: figure.cost.format(cost) })),
    breakAt: axis.breakAt && xAt(axis.breakAt),
    labels: [...pointLabels, ...lineLabels],
  };
}

function labelOf({ name, value, answerSize, isReference }: Mark, longest: number): string {
  const details = [
    formatPoints(value),
    answerSize !== undefined && `lists ${answerSize.toFixed(1)}`,
    isReference && 'reference',
  ];
  const rest = ` · ${details.filter(Boolean).join(' · ')}`;
  return shortened(name, Math.max(120, longest - widthOf(rest) / 2)) + rest;
}

/** Files are often named for their dataset first, as in `verified.agentless`, which tells none apart. */
function sharedPrefix(names: readonly string[]): string {
  const [prefix = ''] = /^[^\s./]+[./](?=\D)/.exec(names[0] ?? '') ?? [];
  return names.length > 1 && names.every((name) => name.startsWith(prefix)) ? prefix : '';
}

/** Round numbers around everything drawn. Points and bars, unlike columns, need not start from zero. */
function qualityDomain({ marks, bar, curve = [] }: Figure): Interval {
  const values = [
    ...marks.flatMap(({ value, interval = [] }) => [value, ...interval]),
    ...curve.map(({ value }) => value),
    ...(bar ? [bar.value] : []),
  ];
  const low = Math.floor((Math.min(...values) - 0.01) * 20) / 20;
  const high = Math.ceil((Math.max(...values) + 0.01) * 20) / 20;
  // A little past the ends, so that a point at 0 or 100 does not sit on the frame.
  const slack = (high - low) * 0.04;
  return [Math.max(low, -slack), Math.min(high, 1 + slack)];
}

/** The percentages that get a grid line. */
function levelsIn([low, high]: Interval): number[] {
  const step = high - low > 0.45 ? 10 : 5;
  const percents = Array.from({ length: 100 / step + 1 }, (_, at) => at * step);
  return percents.filter((percent) => percent / 100 >= low && percent / 100 <= high);
}

/** Those that most need a label first. */
function byWeight(spots: readonly Spot[]): Spot[] {
  const weight = ({ mark, onFrontier }: Spot) =>
    mark.isChoice || mark.isReference || mark.isOnCurve ? 2 : onFrontier ? 1 : 0;
  return spots.toSorted((a, b) => weight(b) - weight(a));
}

function barsOf({ x, y, across = [x, x], upright = [y, y] }: Spot): Box[] {
  return [boxAround([across[0], y], [across[1], y], 1), boxAround([x, upright[0]], [x, upright[1]], 1)];
}

/** A slanting line, as a row of small boxes. */
function trailOf(line: readonly { x: number; y: number }[]): Box[] {
  return line.flatMap(({ x, y }, at) => {
    const next = line[at + 1] ?? { x, y };
    const steps = Math.ceil(Math.hypot(next.x - x, next.y - y) / TRAIL_STEP);
    const along = (step: number): [number, number] => [
      x + ((next.x - x) * step) / steps,
      y + ((next.y - y) * step) / steps,
    ];
    return Array.from({ length: steps }, (_, step) => boxAround(along(step), along(step + 1), 0));
  });
}
