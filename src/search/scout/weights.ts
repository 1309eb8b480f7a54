import * as z from 'zod';
import { parseJson } from '../../text/json.ts';
import shipped from './weights.json' with { type: 'json' };

/** Raise it with any change to the evidence or the weights, since traces name it. */
export const SCOUT_VERSION = 3;

/** A score is the sum of each signal times its weight. A signal that is not listed weighs nothing. */
export const weightsSchema = z.object({
  files: z.record(z.string(), z.number()),
  /** In place of `files`, for a snapshot with a git history. */
  filesWithHistory: z.record(z.string(), z.number()).optional(),
  functions: z.record(z.string(), z.number()),
  /** From the log-odds of a file's share of the shortlist to those of its being changed. */
  calibration: z.object({ slope: z.number(), intercept: z.number() }),
  /** The repositories that they were fitted on. */
  repos: z.array(z.string()),
});
export type Weights = z.infer<typeof weightsSchema>;

export const WEIGHTS = weightsSchema.parse(shipped);

export function parseWeights(text: string): Weights | undefined {
  return weightsSchema.safeParse(parseJson(text)).data;
}

export function whyNotWeights(text: string): string {
  const json = parseJson(text);
  const { path = [] } = weightsSchema.safeParse(json).error?.issues[0] ?? {};
  const cause = path.length > 0 ? `${path.join('.')} is missing or wrong` : 'it is not a valid JSON object';
  return `These are not weights that "dowser fit" wrote: ${cause}.`;
}

/** Says so if some weights were fitted for signals that this version of scout does not have. */
export function ageCaveat({ files, functions }: Weights): string | undefined {
  const isCurrent =
    Object.keys(files).every((signal) => signal in WEIGHTS.files) &&
    Object.keys(functions).every((signal) => signal in WEIGHTS.functions);
  if (isCurrent) return undefined;
  return 'These weights were fitted for another version of scout, so some of them are not used. Fit them again.';
}

export function isFitted(repo: string, { repos } = WEIGHTS): boolean {
  return repos.some((fitted) => fitted.toLowerCase() === repo.toLowerCase());
}

/** Says so if a result on one of these repositories would flatter scout. */
export function fittedCaveat(repos: Iterable<string>, weights = WEIGHTS): string | undefined {
  const known = [...new Set(repos)].filter((repo) => isFitted(repo, weights));
  if (known.length === 0) return undefined;
  return `Scout's weights were fitted on ${known.join(', ')}, so its results there may flatter it.`;
}
