import * as Plot from '@observablehq/plot';
import { formatInterval, formatPoints } from '../../../scoring/wording.ts';
import type { Figure } from './figure.ts';
import { ALIGNMENTS, FONT_SIZE, widthOf, type Box, type PlacedLabel } from './labels.ts';
import { layOut, type FigureLayout, type Spot } from './layout.ts';

export type Palette = Record<'surface' | 'line' | 'ink' | 'muted' | 'accent' | 'gold', string>;

interface Sheet {
  width: number;
  height: number;
  palette: Palette;
  /** The part of the sheet for the figure. By default, all of it. */
  area?: Box;
  /** Drawn with it, in pixels. */
  marks?: Plot.Markish[];
}

export function drawFigure(figure: Figure, sheet: Sheet): SVGSVGElement {
  const { width, height, palette, area = { left: 0, top: 0, right: width, bottom: height } } = sheet;
  const layout = layOut(figure, area);
  const { left, top, right, bottom } = layout.frame;
  return Plot.plot({
    width,
    height,
    marginLeft: left,
    marginTop: top,
    marginRight: width - right,
    marginBottom: height - bottom,
    style: `font: ${FONT_SIZE}px 'Inter Variable', Inter, system-ui, sans-serif; color: ${palette.muted}`,
    // Labels can be kept apart only in pixels, so the layout has done the scaling.
    x: { type: 'identity', axis: null },
    y: { type: 'identity', axis: null },
    marks: [
      Plot.rect([0], { x1: 0, y1: 0, x2: width, y2: height, fill: palette.surface }),
      ...axes(figure, layout, palette),
      ...explorers(figure, layout, palette),
      ...names(layout, palette),
      ...(sheet.marks ?? []),
    ],
  }) as SVGSVGElement;
}

function axes(
  { quality, cost, random }: Figure,
  layout: FigureLayout,
  { line, ink, muted, accent, surface }: Palette,
): Plot.Markish[] {
  const { frame, levels, ticks, axisEnd, fenceAt, breakAt, bar } = layout;
  const { left, top, bottom } = frame;
  const heading = { fill: ink, fontWeight: 600 };
  const qualityTitle = `${quality.label}, %${quality.lowerIsBetter ? ' (lower is better)' : ''}`;
  const costTitle = `${cost.label}${ticks.length > 1 && !random ? ', log scale' : ''}`;
  const titleStart = left - 34;
  return [
    Plot.ruleY(levels, { y: 'y', x1: left, x2: axisEnd, stroke: line }),
    Plot.text(levels, { x: left - 9, y: 'y', text: 'text', textAnchor: 'end' }),
    Plot.text([qualityTitle], {
      ...heading,
      x: titleStart,
      y: top - 22,
      textAnchor: 'start',
    }),
    Plot.ruleX(ticks, { x: 'x', y1: top, y2: bottom + 5, stroke: line }),
    Plot.text(ticks, { x: 'x', y: bottom + 17, text: 'text' }),
    ticks.length > 0
      ? [
          Plot.ruleY([bottom], { x1: left, x2: axisEnd, stroke: muted }),
          Plot.text([costTitle], {
            ...heading,
            // On a phone the frame is narrower than its titles, which then run on past it.
            x: Math.max(axisEnd, titleStart + widthOf(costTitle)),
            y: bottom + 38,
            textAnchor: 'end',
          }),
        ]
      : Plot.text([cost.unknown], { ...heading, x: left, y: bottom + 17, textAnchor: 'start' }),
    fenceAt
      ? [
          Plot.ruleX([fenceAt], { y1: top, y2: bottom + 26, stroke: muted }),
          Plot.text([cost.unknown], { ...heading, x: fenceAt + 8, y: bottom + 17, textAnchor: 'start' }),
        ]
      : null,
    breakAt
      ? Plot.text(['//'], {
          x: breakAt,
          y: bottom,
          fontSize: 18,
          stroke: surface,
          fill: muted,
          strokeWidth: 8,
        })
      : null,
    bar && [
      Plot.rect([bar], { x1: left, x2: axisEnd, y1: top, y2: 'y', fill: accent, fillOpacity: 0.06 }),
      Plot.ruleY([bar], { y: 'y', x1: left, x2: axisEnd, stroke: accent, strokeDasharray: '2 4' }),
      Plot.text([bar], {
        x: Math.max(axisEnd, titleStart + widthOf(`${qualityTitle} ${bar.text}`)),
        y: top - 22,
        text: 'text',
        textAnchor: 'end',
        fontSize: 13,
        fill: accent,
      }),
    ],
  ];
}

function explorers(
  figure: Figure,
  { frame, points, lines, frontier, curve, random }: FigureLayout,
  palette: Palette,
): Plot.Markish[] {
  const { muted, accent, gold, surface } = palette;
  const stroke = ({ mark, onFrontier = mark.keeps }: Spot) =>
    mark.isOnCurve ? gold : onFrontier ? accent : muted;
  const title = (spot: Spot) => describe(spot, figure);
  const bars = { stroke, strokeWidth: 1.5, strokeOpacity: 0.7, marker: 'tick' } as const;
  const upright = [...points, ...lines].flatMap((spot) =>
    spot.upright ? { ...spot, from: spot.upright[0], to: spot.upright[1] } : [],
  );
  // One no wider than its point would only blur it.
  const across = points.flatMap((spot) =>
    spot.across && spot.across[1] - spot.across[0] > 22
      ? { ...spot, from: spot.across[0], to: spot.across[1] }
      : [],
  );
  return [
    Plot.ruleY(lines, {
      y: 'y',
      x1: frame.left,
      x2: frame.right,
      stroke,
      title,
      strokeWidth: 1.5,
      strokeOpacity: points.length > 0 ? 0.45 : 0.8,
      strokeDasharray: '8 5',
      className: 'uncosted',
    }),
    Plot.line(frontier, {
      x: 'x',
      y: 'y',
      stroke: accent,
      strokeWidth: 2.5,
      className: 'frontier',
    }),
    Plot.line(random, { x: 'x', y: 'y', stroke: muted, strokeWidth: 1.5, strokeDasharray: '5 5' }),
    Plot.line(curve, { x: 'x', y: 'y', stroke: gold, strokeWidth: 2.5, className: 'curve' }),
    Plot.ruleX(upright, { ...bars, x: 'x', y1: 'from', y2: 'to', className: 'intervals' }),
    Plot.ruleY(across, { ...bars, y: 'y', x1: 'from', x2: 'to' }),
    Plot.dot(
      points.filter(({ mark }) => mark.isChoice),
      { x: 'x', y: 'y', r: 14, fill: accent, fillOpacity: 0.22 },
    ),
    Plot.dot(points, {
      x: 'x',
      y: 'y',
      r: 6,
      stroke,
      title,
      strokeWidth: 2,
      fill: (spot: Spot) => (spot.onFrontier ? stroke(spot) : surface),
      className: 'points',
    }),
  ];
}

function names({ labels }: FigureLayout, { ink, muted, accent, gold, surface }: Palette): Plot.Markish[] {
  const leaders = labels.flatMap(({ anchor, leader }) =>
    leader ? { x1: anchor.x, y1: anchor.y, x2: leader.x, y2: leader.y } : [],
  );
  return [
    Plot.link(leaders, {
      x1: 'x1',
      y1: 'y1',
      x2: 'x2',
      y2: 'y2',
      stroke: muted,
      strokeWidth: 1,
    }),
    ALIGNMENTS.map((textAnchor) =>
      Plot.text(
        labels.filter(({ align }) => align === textAnchor),
        {
          x: 'x',
          y: 'y',
          text: ({ anchor }: PlacedLabel<Spot>) => anchor.text,
          fill: ({ anchor }: PlacedLabel<Spot>) =>
            anchor.mark.keeps ? accent : anchor.mark.isOnCurve ? gold : ink,
          stroke: surface,
          strokeWidth: 4,
          textAnchor,
          fontWeight: 500,
          className: 'names',
        },
      ),
    ),
  ];
}

function describe({ mark }: Spot, { quality, cost }: Figure): string {
  const interval = mark.interval ? ` (${formatInterval(mark.interval, formatPoints)})` : '';
  const spent = mark.cost === undefined ? 'not known' : cost.format(mark.cost);
  return `${mark.name}\n${quality.label}: ${formatPoints(mark.value)}${interval}\n${cost.label}: ${spent}`;
}
