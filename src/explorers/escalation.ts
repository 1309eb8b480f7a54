import type { EventOf, RankedFile } from '../trace/events.ts';
import { TRIGGERS, type CascadeSpec, type EscalationRule, type Trigger } from '../trace/spec.ts';

/** An answer agrees with scout if its first file is among this many of scout's. */
export const AGREEMENT_DEPTH = 3;

export const DEFAULT_RULE: EscalationRule = { threshold: 0.5, triggers: [...TRIGGERS] };

/** Each completes "Escalate when the answer…". */
export const TRIGGER_MEANINGS: Record<Trigger, string> = {
  empty: 'is empty, or there is none',
  missing: 'names a file that does not exist',
  unsure: 'has a confidence below the threshold',
  disagrees: `starts with a file that is not in scout's first ${AGREEMENT_DEPTH}`,
};

/** All that the rule looks at. */
export interface CheapAnswer {
  /** Empty if the cheap explorer gave no answer. */
  ranking: readonly Pick<RankedFile, 'path' | 'missing'>[];
  /** From 0 to 1. An answer with none is never unsure. */
  confidence?: number;
  /** Scout's ranking for the same task. With none, there is nothing to disagree with. */
  scoutFiles?: readonly string[];
}

/** The triggers that fire. A cascade escalates if any does, whether it is run or drawn from finished runs. */
export function reasonsToEscalate(
  { ranking, confidence, scoutFiles = [] }: CheapAnswer,
  { threshold, triggers }: EscalationRule,
): Trigger[] {
  const [first] = ranking;
  const favourites = scoutFiles.slice(0, AGREEMENT_DEPTH);
  const fires: Record<Trigger, boolean> = {
    empty: !first,
    missing: ranking.some(({ missing }) => missing),
    unsure: confidence !== undefined && confidence < threshold,
    disagrees: first !== undefined && favourites.length > 0 && !favourites.includes(first.path),
  };
  return TRIGGERS.filter((trigger) => triggers.includes(trigger) && fires[trigger]);
}

type Weighed = Pick<RankedFile, 'path' | 'probability' | 'confidence'>;

/**
 * How sure an answer is of its first file, from 0 to 1: scout's probability, or the share of the samples' vote.
 * An explorer that has neither borrows scout's probability for that file, if scout's ranking is given.
 */
export function confidenceOf(
  [first]: readonly Weighed[],
  samples = 1,
  scouted: readonly Weighed[] = [],
): number | undefined {
  if (!first) return undefined;
  if (first.probability !== undefined) return first.probability;
  if (first.confidence !== undefined) return first.confidence / samples;
  if (scouted.length === 0) return undefined;
  return scouted.find(({ path }) => path === first.path)?.probability ?? 0;
}

/** Such as "Escalated to guided, since bm25 gave no answer." */
export function decisionInWords(
  { reasons, answer, confidence = 0 }: EventOf<'escalation'>,
  { cheap, strong, threshold }: CascadeSpec,
): string {
  if (reasons.length === 0) return `Did not escalate to ${strong}, since no trigger fired.`;
  const ranking = answer?.ranking ?? [];
  // Rounded down, so that it never reads as equal to the threshold.
  const percent = Math.floor(100 * confidence);
  const clauses: Record<Trigger, string> = {
    empty: `${cheap} gave no answer`,
    missing: `there is no file ${ranking.find(({ missing }) => missing)?.path ?? ''}`,
    unsure: `the confidence in ${cheap}'s answer is ${percent}%, below ${Number((100 * threshold).toFixed(2))}%`,
    disagrees: `${ranking[0]?.path ?? ''} is not in scout's first ${AGREEMENT_DEPTH}`,
  };
  return `Escalated to ${strong}, since ${reasons.map((reason) => clauses[reason]).join(', and ')}.`;
}
