import type { Contender } from '../../scoring/comparison.ts';
import type { CascadePair } from '../../scoring/escalation.ts';

type CascadeCandidate = Pick<Contender, 'id' | 'explorer' | 'model'> & { strength: number };

/** The explorers that need no language model, cheapest first. Anything else costs more than these. */
const RANKERS = ['bm25', 'scout', 'hybrid', 'dense'];

function costTier({ explorer = '' }: CascadeCandidate): number {
  return RANKERS.includes(explorer) ? RANKERS.indexOf(explorer) : RANKERS.length;
}

/**
 * Those asked for, if they are there. Otherwise the strong one is the best of the dearest kind, and the
 * cheap one is the best of the next kind down, or else the weakest.
 */
export function pairFor(
  candidates: readonly CascadeCandidate[],
  asked: Partial<CascadePair>,
): CascadePair | undefined {
  const ordered = candidates.toSorted((a, b) => costTier(b) - costTier(a) || b.strength - a.strength);
  const unclaimed = ordered.filter(({ id }) => id !== asked.cheapId);
  const strong =
    unclaimed.find(({ id }) => id === asked.strongId) ??
    unclaimed.find(({ model, explorer }) => model && explorer !== 'cascade') ??
    unclaimed[0];
  if (!strong) return undefined;
  const others = ordered.filter((candidate) => candidate !== strong);
  const cheap =
    others.find(({ id }) => id === asked.cheapId) ??
    others.find((candidate) => costTier(candidate) < costTier(strong)) ??
    others.at(-1);
  return cheap && { cheapId: cheap.id, strongId: strong.id };
}
