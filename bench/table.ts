import { formatNumber } from '../src/text/format.ts';

/** A baseline has no target. */
export interface Row {
  measure: string;
  figure: string;
  ratio?: string;
  target?: { text: string; met: boolean };
}

export interface Table {
  title: string;
  rows: Row[];
}

export const formatMs = (ms: number) => `${ms < 10 ? ms.toFixed(1) : formatNumber(Math.round(ms))} ms`;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

export function baseline(measure: string, ms: number): Row {
  return { measure, figure: formatMs(ms) };
}

export function atMost(measure: string, value: number, limit: number, format = formatMs): Row {
  return { measure, figure: format(value), target: { text: `≤ ${format(limit)}`, met: value <= limit } };
}

/** A time whose target is a multiple of another from the same run. */
export function relative(
  measure: string,
  ms: number,
  base: { name: string; ms: number },
  limit: number,
): Row {
  const ratio = ms / base.ms;
  return {
    ...baseline(measure, ms),
    ratio: `${ratio.toFixed(2)}× ${base.name}`,
    target: { text: `≤ ${limit}×`, met: ratio <= limit },
  };
}

export const isMet = ({ rows }: Table) => rows.every(({ target }) => target?.met ?? true);

export function formatTable({ title, rows }: Table): string {
  const lines = rows.map(({ measure, figure, ratio = '', target }) => {
    const verdict = target ? [target.text.padEnd(10), target.met ? 'met' : 'MISSED'] : [];
    return [measure.padEnd(40), figure.padStart(10), ratio.padEnd(16), ...verdict].join('  ').trimEnd();
  });
  return [title, '', ...lines, ''].join('\n');
}
