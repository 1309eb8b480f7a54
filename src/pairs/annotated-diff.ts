import { diffArrays } from 'diff';
import { splitLines } from '../shell/lines.ts';
import type { FileCleanliness } from './cleanliness/measure.ts';
import { SIDES, type Side } from './pair-design.ts';

/** A function is pointed out from this cognitive complexity, which is the usual limit. */
export const HIGH_COMPLEXITY = 15;

const CONTEXT_LINES = 3;
/** A diff's time grows with the square of this. Beyond it, each side is shown whole. */
const MAX_EDITS = 6000;

export interface DiffLine {
  text: string;
  /** Its number on each side that has it. */
  on: Partial<Record<Side, number>>;
  /** `side` is absent if the remark holds on both. */
  remarks: { side?: Side; message: string }[];
}

export interface FileSide {
  text: string;
  cleanliness?: FileCleanliness;
}

/** From the clean side to the messy one: the runs of lines around each change, violation and complex function. */
export function annotatedDiff(sides: Record<Side, FileSide>, ignoresIndentation = false): DiffLine[][] {
  const remarksOn = { clean: remarksByLine(sides.clean), messy: remarksByLine(sides.messy) };
  const lines = alignedLines(sides, ignoresIndentation).map(({ text, on }) => {
    const [clean = [], messy = []] = SIDES.map((side) => remarksOn[side].get(on[side] ?? 0));
    const remarks = [...new Set([...clean, ...messy])].map((message) => {
      if (clean.includes(message) && messy.includes(message)) return { message };
      return { side: clean.includes(message) ? ('clean' as const) : ('messy' as const), message };
    });
    return { text, on, remarks };
  });

  const matters = ({ on, remarks }: DiffLine) => remarks.length > 0 || !on.clean || !on.messy;
  const runs: DiffLine[][] = [[]];
  for (const [at, line] of lines.entries()) {
    const isNear = lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(matters);
    if (isNear) runs.at(-1)?.push(line);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

function alignedLines(sides: Record<Side, FileSide>, ignoresIndentation: boolean) {
  const lines = { clean: splitLines(sides.clean.text), messy: splitLines(sides.messy.text) };
  const keysOn = (side: Side) =>
    lines[side].map((line) => (ignoresIndentation ? line.trim() : line.trimEnd()));
  const changes = diffArrays(keysOn('clean'), keysOn('messy'), { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, count: lines.clean.length },
    { removed: false, added: true, count: lines.messy.length },
  ];
  let [clean, messy] = [0, 0];
  return changes.flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, () => {
      const on = { clean: added ? undefined : ++clean, messy: removed ? undefined : ++messy };
      return { on, text: (removed ? lines.clean[clean - 1] : lines.messy[messy - 1])?.trimEnd() ?? '' };
    }),
  );
}

function remarksByLine({ cleanliness }: FileSide): Map<number, string[]> {
  const complex = (cleanliness?.functions ?? [])
    .filter(({ complexity }) => complexity >= HIGH_COMPLEXITY)
    .map(({ name, line, complexity }) => ({
      line,
      message: `${name} has a cognitive complexity of ${complexity}.`,
    }));
  const byLine = new Map<number, string[]>();
  for (const { line, message } of [...complex, ...(cleanliness?.violations ?? [])])
    byLine.set(line, [...(byLine.get(line) ?? []), message]);
  return byLine;
}
