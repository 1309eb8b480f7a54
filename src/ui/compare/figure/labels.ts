export const FONT_SIZE = 14;
export const LINE_HEIGHT = 19;

/** How far from its point a label may stand, nearest first. Beyond the first, it needs a line to it. */
const DISTANCES = [9, 24, 42, 64, 90];
/** Among points this close, only a line tells whose a label is. */
const CROWD_RADIUS = 30;
/** Or two labels in a row would read as one. */
const GAP = 10;
/** Beside and above reads best; straight up or down meets the point's own bar. */
const DIRECTIONS = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
] as const;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Anchor {
  x: number;
  y: number;
  text: string;
}

export const ALIGNMENTS = ['end', 'middle', 'start'] as const;

export interface Placed<Of extends Anchor> {
  anchor: Of;
  /** Which part of the label is at `x`: the one that faces its anchor, since widths are only estimates. */
  align?: (typeof ALIGNMENTS)[number];
  x: number;
  y: number;
  /** Where a line from the anchor meets it, if it is not right beside it. */
  leader?: { x: number; y: number };
}

/** A little over Inter's, from the kinds of letters. It needs no page, and no font to have loaded. */
export function widthOf(text: string, fontSize = FONT_SIZE): number {
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  const narrow = 0.3 * count(/[ .,:·ijlI']/g) + 0.2 * count(/[frt()-]/g);
  const wide = 0.1 * count(/[A-Z]/g) + 0.35 * count(/[mwMW@%…\u2e80-\uffff]/g);
  return (0.6 * text.length - narrow + wide) * fontSize;
}

/** Drops the word that tells no models apart, and then keeps both ends, where names differ most. */
export function shortened(name: string, width: number): string {
  const text = widthOf(name) > width ? name.replace(/-Instruct\b/gi, '') : name;
  let shown = text;
  for (let half = text.length >> 1; half > 1 && widthOf(shown) > width; half--) {
    shown = `${text.slice(0, half - 1)}…${text.slice(-half)}`;
  }
  return shown;
}

/**
 * Gives each anchor in turn the nearest place in the frame that covers no `solid` box and no earlier label,
 * and if it can no `faint` one. An anchor with no such place gets no label.
 */
export function placeLabels<Of extends Anchor>(
  anchors: readonly Of[],
  frame: Box,
  { solid, faint }: { solid: readonly Box[]; faint: readonly Box[] },
): Placed<Of>[] {
  const labels: Box[] = [];
  return anchors.flatMap((anchor) => {
    const taken = [...solid, ...labels];
    const isCrowded = anchors.some(
      (other) => other !== anchor && Math.hypot(other.x - anchor.x, other.y - anchor.y) < CROWD_RADIUS,
    );
    const free = placesAround(anchor).filter(
      ({ box, step }) =>
        (step > 0 || !isCrowded) && holds(frame, box) && !taken.some((other) => overlap(box, other)),
    );
    const penalty = ({ box, step, nearest }: (typeof free)[number]) => {
      const leader = boxAround([anchor.x, anchor.y], [nearest.x, nearest.y], 0);
      return 2 * step + 1.5 * countOverlaps(box, faint) + 4 * countOverlaps(leader, labels);
    };
    const [best] = free.sort((a, b) => penalty(a) - penalty(b));
    if (!best) return [];
    labels.push({ ...best.box, left: best.box.left - GAP, right: best.box.right + GAP });
    return {
      anchor,
      align: best.align,
      x: best.nearest.x,
      y: best.box.top + LINE_HEIGHT / 2,
      leader: best.step > 0 ? best.nearest : undefined,
    };
  });
}

function placesAround({ x, y, text }: Anchor) {
  const width = widthOf(text);
  return DISTANCES.flatMap((distance, step) =>
    DIRECTIONS.map(([across, down]) => {
      const reach = across && down ? distance * 0.8 : distance + 4;
      const nearest = { x: x + across * reach, y: y + down * reach };
      const left = nearest.x + ((across - 1) * width) / 2;
      const top = nearest.y + ((down - 1) * LINE_HEIGHT) / 2;
      return {
        step,
        nearest,
        align: ALIGNMENTS[across + 1],
        box: { left, top, right: left + width, bottom: top + LINE_HEIGHT },
      };
    }),
  );
}

/** Moves labels that share a margin apart, as little as it can. Of too many, the first are kept. */
export function stackLabels<Of extends Anchor>(
  anchors: readonly Of[],
  { left, top, bottom }: Box,
): Placed<Of>[] {
  const kept = anchors.slice(0, Math.floor((bottom - top) / LINE_HEIGHT) + 1).sort((a, b) => a.y - b.y);
  // Labels that touch form a run, which is centred on where they all want to be.
  const runs: { members: Of[]; start: number }[] = [];
  for (const anchor of kept) {
    let members = [anchor];
    for (;;) {
      const span = (members.length - 1) * LINE_HEIGHT;
      const middle = members.reduce((sum, { y }) => sum + y, 0) / members.length;
      const start = Math.max(top, Math.min(middle - span / 2, bottom - span));
      const last = runs.at(-1);
      if (!last || last.start + last.members.length * LINE_HEIGHT <= start) {
        runs.push({ members, start });
        break;
      }
      members = [...last.members, ...members];
      runs.pop();
    }
  }
  return runs.flatMap(({ members, start }) =>
    members.map((anchor, at) => {
      const y = start + at * LINE_HEIGHT;
      return { anchor, align: 'start', x: left, y, leader: { x: left - 4, y } };
    }),
  );
}

export function boxAround([x1, y1]: [number, number], [x2, y2]: [number, number], margin: number): Box {
  return {
    left: Math.min(x1, x2) - margin,
    top: Math.min(y1, y2) - margin,
    right: Math.max(x1, x2) + margin,
    bottom: Math.max(y1, y2) + margin,
  };
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function countOverlaps(box: Box, others: readonly Box[]): number {
  return others.filter((other) => overlap(box, other)).length;
}

function holds(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left &&
    inner.right <= outer.right &&
    outer.top <= inner.top &&
    inner.bottom <= outer.bottom
  );
}
