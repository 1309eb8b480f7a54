import type { Contender } from '../../scoring/contender.ts';
import type { EscalationChoice } from '../../scoring/escalation.ts';

export type Pair = Pick<EscalationChoice, 'cheapId' | 'strongId'>;

type Candidate = Pick<Contender, 'id' | 'explorer' | 'model'> & { strength: number };

/** Those asked for, if they are there. Otherwise scout or the weakest, and then the best of those with a model. */
export function pairFor(candidates: readonly Candidate[], asked: Partial<Pair>): Pair | undefined {
  const bestFirst = candidates.toSorted((a, b) => b.strength - a.strength);
  const unclaimed = bestFirst.filter(({ id }) => id !== asked.strongId);
  const cheap =
    candidates.find(({ id }) => id === asked.cheapId) ??
    unclaimed.find(({ explorer }) => explorer === 'scout') ??
    unclaimed.at(-1);
  const others = bestFirst.filter((candidate) => candidate !== cheap);
  const strong =
    others.find(({ id }) => id === asked.strongId) ??
    others.find(({ model, explorer }) => model && explorer !== 'cascade') ??
    others[0];
  return cheap && strong && { cheapId: cheap.id, strongId: strong.id };
}
