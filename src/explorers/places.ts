import type { Span } from '../graph/graph.ts';
import type { Answer } from '../trace/events.ts';
import type { Lookups } from './workspace.ts';

/** Where to start reading a file. */
export interface Place extends Span {
  id: string;
}

/** By path, the answer's best class or function in each of its files. An answer of files only has none. */
export async function placesIn(
  { ranking, entities = [] }: Pick<Answer, 'ranking' | 'entities'>,
  lookups: Pick<Lookups, 'entities'>,
): Promise<Map<string, Place>> {
  const places = new Map<string, Place>();
  for (const { path } of ranking) {
    const best = entities.find(({ id, missing }) => id.startsWith(`${path}:`) && !missing);
    const [entity] = best ? await lookups.entities(best.id) : [];
    const [span] = entity?.spans ?? [];
    // A notebook's lines are those of its cells, which no editor opens it at.
    if (best && span && !path.endsWith('.ipynb')) places.set(path, { id: best.id, ...span });
  }
  return places;
}
