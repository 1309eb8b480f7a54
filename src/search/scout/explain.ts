import type { Codebase } from './codebase.ts';
import { EVIDENCE, signalsOf } from './evidence/index.ts';
import { weighShortlist } from './rank.ts';
import type { WeighedFile } from './weighed.ts';
import type { Weights } from './weights.ts';

export interface Question {
  issue: string;
  ignored: readonly string[];
  /** Files to weigh even if they are not on the shortlist. */
  others: readonly string[];
  /** Whether to put what was found into words. */
  inWords: boolean;
}

/** Scout's whole shortlist, best first, with what each kind of evidence makes of each file. Any others follow. */
export function explain(
  codebase: Codebase,
  { issue, ignored, others, inWords }: Question,
  weights: Weights,
): WeighedFile[] {
  const { findings, shortlist, gainsOf } = weighShortlist(codebase, issue, ignored, weights);
  const unlisted = others
    .map((path) => codebase.columns.ids.indexOf(path))
    .filter((entity) => entity >= 0 && !findings.shortlist.includes(entity))
    .map((entity) => ({ entity, signals: signalsOf(findings, 'files', entity) }));

  return [...shortlist, ...unlisted].map(({ entity, signals }, at) => ({
    path: codebase.id(entity),
    order: entity,
    isShortlisted: at < shortlist.length,
    gains: Object.fromEntries(gainsOf(signals).map((gain, kind) => [EVIDENCE[kind]?.name ?? '', gain])),
    found: Object.fromEntries(
      inWords ? EVIDENCE.map((evidence) => [evidence.name, evidence.why(findings, entity)]) : [],
    ),
  }));
}
