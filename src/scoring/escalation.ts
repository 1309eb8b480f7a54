import type { EscalationRule } from '../trace/spec.ts';
import type { Note } from './comparison.ts';
import { DRAWN_CASCADE_ID, DrawnCascade, type CurvePoint } from './drawn-cascade.ts';
import type { Scored } from './scored.ts';

/** The two contenders that a cascade is drawn from. */
export interface CascadePair {
  cheapId: string;
  strongId: string;
}

export type EscalationChoice = CascadePair & EscalationRule;

export interface Escalation extends EscalationChoice {
  /** In the order of the comparison's labels: whether each of the cheap explorer's runs is escalated. */
  decisions: boolean[][];
  curve: CurvePoint[];
  hasConfidence: boolean;
  /** Whether scout's results were there to give a second opinion. */
  hasScout: boolean;
}

export function cascadeOf(all: readonly Scored[], { cheapId, strongId }: CascadePair): DrawnCascade {
  const [cheap, strong] = [cheapId, strongId].map((id) => all.find(({ contender }) => contender.id === id));
  if (!cheap || !strong) throw new Error("The cascade's explorers are not among the results.");
  const scout = [cheap, ...all].find(({ contender }) => contender.explorer === 'scout');
  return new DrawnCascade(cheap, strong, scout);
}

export function escalate(
  all: readonly Scored[],
  choice: EscalationChoice,
): { scored: Scored; escalation: Escalation } {
  const cascade = cascadeOf(all, choice);
  return {
    scored: cascade.scored(choice),
    escalation: {
      ...choice,
      decisions: cascade.decide(choice),
      curve: cascade.curve(choice.triggers),
      hasConfidence: cascade.hasConfidence,
      hasScout: cascade.scout !== undefined,
    },
  };
}

/** The contender whose run stands for another's on a task: itself, unless it is the drawn cascade. */
export function answererOf(
  id: string,
  escalation: Escalation | undefined,
  task: number,
  repeat: number,
): string {
  if (id !== DRAWN_CASCADE_ID || !escalation) return id;
  const runs = escalation.decisions[task];
  return (runs?.[repeat] ?? runs?.at(-1)) ? escalation.strongId : escalation.cheapId;
}

export function* notesOnEscalation(escalation: Escalation): Iterable<Note> {
  const { threshold, triggers, hasConfidence, hasScout } = escalation;
  yield {
    text: `The cascade (threshold ${Math.round(threshold * 100)}%) is drawn from finished runs; a threshold picked on these tasks flatters it.`,
  };
  if (triggers.includes('unsure') && !hasConfidence) {
    yield {
      text: 'The cheap results carry no confidence, so the threshold changes nothing. Add a new run of scout, which lends its own.',
      isWarning: true,
    };
  } else if (triggers.includes('disagrees') && !hasScout) {
    yield { text: 'Scout is not among these results, so no answer disagrees with it.' };
  }
}
