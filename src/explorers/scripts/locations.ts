import * as z from 'zod';
import { formatNumber } from '../../text/format.ts';
import type { Context } from '../context.ts';
import { clip } from '../cut-issue.ts';
import { answerWith, type Outcome } from '../explorer.ts';

export const MAX_LOCATIONS = 100;

const name = z.string().min(1).max(1000);
/** So that what `scout()` and `bm25()` give can be returned as it is. A figure that is no number is left out. */
const locationSchema = z.union([
  name.transform((id) => ({ id, figures: {} })),
  z
    .object({
      id: name.optional(),
      path: name,
      score: z.number().optional().catch(undefined),
      probability: z.number().min(0).max(1).optional().catch(undefined),
    })
    .transform(({ path, id = path, ...figures }) => ({ id, figures })),
]);

const WANTED = `It must be a list of paths, best first, such as ["src/a.js", "src/b.js:parse"].`;

/** Checks what a guest has returned, which may be anything. */
export async function outcomeOf(returned: unknown, context: Context): Promise<Outcome> {
  if (!Array.isArray(returned))
    return { status: 'invalid', message: `The answer is ${shown(returned)}. ${WANTED}` };
  const locations = [];
  for (const [at, item] of returned.slice(0, MAX_LOCATIONS).entries()) {
    const location = locationSchema.safeParse(item).data;
    if (!location)
      return { status: 'invalid', message: `Item ${at + 1} of the answer is ${shown(item)}. ${WANTED}` };
    locations.push(location);
  }
  if (returned.length > MAX_LOCATIONS)
    await context.note(
      `The answer has ${formatNumber(returned.length)} places. The first ${MAX_LOCATIONS} count.`,
    );

  const outcome = await answerWith(
    locations.map(({ id }) => id),
    context,
  );
  if (outcome.status !== 'answered') return outcome;
  const figures = new Map(locations.reverse().map(({ id, figures }) => [id, figures]));
  const ranking = outcome.answer.ranking.map((file) => ({ ...file, ...figures.get(file.path) }));
  return { status: 'answered', answer: { ...outcome.answer, ranking } };
}

function shown(value: unknown): string {
  return value === undefined || value === null ? 'missing' : clip(JSON.stringify(value), 60);
}
