import { EVIDENCE_KINDS } from './evidence/kinds.ts';
import { WEIGHTS, type Weights } from './weights.ts';

export const MAX_EMPHASIS = 5;

/** By kind of evidence, what its weights are multiplied by. A kind that is absent counts once. */
export type Emphasis = Record<string, number>;

/** How a user has changed scout. */
export interface Tuning {
  emphasis?: Emphasis;
  /** In place of the shipped ones. */
  weights?: Weights;
}

/** Reads `stack=2,words=0.5`. Gives `undefined` for any other text. */
export function parseEmphasis(text: string): Emphasis | undefined {
  const pairs = text
    .split(',')
    .filter((part) => part.trim() !== '')
    .map((part) => /^\s*(\w+)\s*=\s*(\d*\.?\d+)\s*$/.exec(part) ?? [])
    .map(([, kind = '', factor]) => [kind, Number(factor)] as const);
  if (!pairs.every(([kind, factor]) => Object.hasOwn(EVIDENCE_KINDS, kind) && factor <= MAX_EMPHASIS))
    return undefined;
  return Object.fromEntries(changed(Object.fromEntries(pairs)));
}

export function formatEmphasis(emphasis: Emphasis): string {
  return changed(emphasis)
    .map((pair) => pair.join('='))
    .join(',');
}

/** In one order, so that the same emphasis always has the same fingerprint. */
function changed(emphasis: Emphasis): [string, number][] {
  return Object.keys(EVIDENCE_KINDS)
    .map((kind): [string, number] => [kind, emphasis[kind] ?? 1])
    .filter(([, factor]) => factor !== 1);
}

export function tunedWeights({ emphasis = {}, weights = WEIGHTS }: Tuning): Weights {
  const scaled = (signals: Record<string, number>) =>
    Object.fromEntries(
      Object.entries(signals).map(([signal, weight]) => [
        signal,
        weight * (emphasis[evidenceOf(signal)] ?? 1),
      ]),
    );
  const { files, filesWithHistory, functions } = weights;
  return {
    ...weights,
    files: scaled(files),
    filesWithHistory: filesWithHistory && scaled(filesWithHistory),
    functions: scaled(functions),
  };
}

/** `stack.innermost` is a signal of `stack`. */
export function evidenceOf(signal: string): string {
  return signal.slice(0, signal.indexOf('.'));
}
