import type { Findings } from '../findings.ts';
import type { Evidence } from './evidence.ts';
import { history } from './history.ts';
import { mentions, quotes, stack, symbols } from './mentions.ts';
import { graph, role, size, tests } from './structure.ts';
import { bestFunction, definitionWords, pathWords, title, words } from './text.ts';

export const EVIDENCE: readonly Evidence[] = [
  words,
  title,
  bestFunction,
  pathWords,
  definitionWords,
  mentions,
  stack,
  symbols,
  quotes,
  graph,
  tests,
  history,
  size,
  role,
];

export type Level = 'files' | 'functions';

/** Such as `stack.innermost`, in the order of `signalsOf`. */
export function signalNames(level: Level): string[] {
  return EVIDENCE.flatMap((evidence) =>
    Object.keys(evidence[level]).map((signal) => `${evidence.name}.${signal}`),
  );
}

export function signalsOf(findings: Findings, level: Level, entity: number): number[] {
  return EVIDENCE.flatMap((evidence) =>
    Object.values(evidence[level]).map((signal) => signal(findings, entity)),
  );
}
