import * as z from 'zod';
import { formatCount } from '../text/format.ts';
import { isAbsolute, pathInRepository } from '../trace/foreign/paths.ts';
import { parseRows } from './json-lines.ts';

/** LocAgent writes one list for each sample. */
const pathsSchema = z.array(z.union([z.string(), z.array(z.string())])).transform((paths) => paths.flat());

const rowSchema = z.object({
  instance_id: z.string().trim().min(1),
  predicted_files: pathsSchema.optional(),
  predicted_modules: pathsSchema.optional(),
  predicted_functions: pathsSchema.optional(),
  found_files: pathsSchema.optional(),
  found_modules: pathsSchema.optional(),
  found_entities: pathsSchema.optional(),
  /** How sure the explorer is of its first file, from 0 to 1. */
  first_file_confidence: z.number().min(0).max(1).optional(),
  /** Scout's, one for each predicted file. */
  file_probabilities: z.array(z.number()).optional(),
  /** The predicted files that the snapshot does not have. */
  missing_files: z.array(z.string()).optional(),
  /** The explorer whose answer a cascade gave. */
  answered_by: z.string().optional(),
  /** How many commits of git history the run used. Absent if it used none. */
  history_commits: z.int().nonnegative().optional(),
  /** Other systems have statuses of their own. */
  status: z.string().optional(),
  agent_ms: z.number().optional(),
  input_tokens: z.number().optional(),
  cached_tokens: z.number().optional(),
  output_tokens: z.number().optional(),
  /** The part of `output_tokens` that was reasoning. */
  reasoning_tokens: z.number().optional(),
  /** From a system that does not tell input from output. */
  total_tokens: z.number().optional(),
});

/** A line of `predictions.jsonl`. */
export type Prediction = Omit<z.infer<typeof rowSchema>, `found_${string}`> & { predicted_files: string[] };

/** All that reading a prediction may know of its task. */
export interface TaskRepository {
  instance_id: string;
  repo?: string;
}

/** Paths come out as the repository writes them. `tasks` tell its name, where an absolute path has that. */
export function parsePredictions(
  source: Uint8Array | string,
  tasks: readonly TaskRepository[] = [],
): Prediction[] {
  const rows = parseRows(source, rowSchema).map(({ value }) => value);
  if (rows.length === 0) throw new Error('The file holds no predictions.');
  // One row without files is an error of that run; all rows without them is the wrong file.
  if (rows.every((row) => !Object.keys(row).some((key) => /^(predicted|found)_|^status$/.test(key)))) {
    throw new Error('No line has "predicted_files" or "found_files".');
  }
  const repos = new Map(tasks.map(({ instance_id, repo }) => [instance_id, repo]));
  return rows.map(({ found_files, found_modules, found_entities, ...row }) => {
    const normalize = (location: string) =>
      normalizeLocation(location, repos.get(row.instance_id), row.missing_files);
    return {
      ...row,
      predicted_files: (row.predicted_files ?? found_files ?? []).map(normalize),
      predicted_modules: (row.predicted_modules ?? found_modules)?.map(normalize),
      predicted_functions: (row.predicted_functions ?? found_entities)?.map(normalize),
    };
  });
}

/** A path, with any drive letter; then any line numbers, or else any `:Class.method`. */
const LOCATION = /^((?:[a-z]:(?=[/\\]))?[^:]*)(?:(?::\d+(?:-\d+)?)+|(.*))$/is;

/**
 * `./a.py`, `/testbed/a.py` and `a.py:12` are all `a.py`. A path that its run found `missing` stays as it
 * is: a strict run scores the same here as it did when it was made.
 */
function normalizeLocation(written: string, repo?: string, missing: readonly string[] = []): string {
  const [, path = '', name = ''] = LOCATION.exec(written.trim()) ?? [];
  if (missing.includes(written) || missing.includes(path)) return written;
  return (pathInRepository(path, repo) ?? path) + name;
}

/** Says so, if some absolute paths could not be placed in the repository. */
export function noteOnAbsolutePaths(name: string, predictions: readonly Prediction[]): string | undefined {
  const paths = predictions.flatMap(({ predicted_files }) => predicted_files.filter(isAbsolute));
  if (paths.length === 0) return undefined;
  return `${name}: counted as misses ${formatCount(paths.length, 'path')} outside the repository, such as ${JSON.stringify(paths[0])}.`;
}
