import * as z from 'zod';
import { extensionOf } from '../snapshot/paths.ts';
import { messageOf } from '../text/errors.ts';
import { issueProblem } from '../trace/task.ts';
import type { Manifests } from './manifests.ts';
import { changesIn, type FileChange } from './patch.ts';

const TEXT_DOCUMENTS = new Set(['md', 'mdx', 'markdown', 'rst', 'txt']);
/** A longer one is mostly generated files, and would swell the labels. */
export const MAX_KEPT_PATCH = 30_000;

export const benchmarkRowSchema = z.object({
  instance_id: z.string().trim().min(1),
  repo: z.string().trim().min(1),
  base_commit: z.string().trim().min(1),
  problem_statement: z.string(),
  patch: z.string(),
  edit_functions: z.array(z.string()).optional(),
  category: z.string().trim().optional().catch(undefined),
});
type BenchmarkRow = z.infer<typeof benchmarkRowSchema>;

export interface ImportedDataset extends Manifests {
  /** By task. Gold functions can be read from these once the snapshots are at hand. */
  patches: Map<string, string>;
}

type Gold = { files: string[] } | { reason: string };

/** Splits SWE-bench-style rows into tasks and labels. Gold comes from `patch`, never from `test_patch`. */
export function splitBenchmark(rows: readonly BenchmarkRow[]): ImportedDataset {
  const dataset: ImportedDataset = { tasks: [], labels: [], excluded: [], patches: new Map() };
  for (const row of rows) {
    const { patch, edit_functions, category, ...task } = row;
    const { instance_id, repo } = task;
    const problem = issueProblem(task.problem_statement);
    const gold = problem ? { reason: problem } : goldOfRow(row);
    if ('reason' in gold) {
      dataset.excluded.push({ instance_id, repo, reason: gold.reason });
    } else {
      dataset.tasks.push(task);
      dataset.patches.set(instance_id, patch);
      dataset.labels.push({
        instance_id,
        repo,
        gold_files: gold.files,
        gold_functions: edit_functions,
        category,
        patch: patch.length <= MAX_KEPT_PATCH ? patch.replaceAll('\r\n', '\n') : undefined,
      });
    }
  }
  return dataset;
}

/**
 * A row that its benchmark has labelled is never excluded for its patch. Loc-Bench, whose rows have a
 * category too, is scored by its authors on the files of its functions, and so it is here.
 */
function goldOfRow({ patch, edit_functions = [], category }: BenchmarkRow): Gold {
  const fromPatch = goldOf(patch);
  const files = [...new Set(edit_functions.map((id) => id.replace(/:.*/, '')))];
  return files.length > 0 && (category || 'reason' in fromPatch) ? { files } : fromPatch;
}

/** The files that a fix modified, or why an explorer could not fairly be asked for them. */
export function goldOf(patch: string): Gold {
  let changes: FileChange[];
  try {
    changes = changesIn(patch);
  } catch (error) {
    return { reason: `The patch cannot be read: ${messageOf(error)}` };
  }

  for (const { path, kind, binary } of changes) {
    if (kind === 'added') return { reason: `The fix adds a file: ${path}` };
    if (kind === 'removed') return { reason: `The fix removes a file: ${path}` };
    if (kind === 'renamed') return { reason: `The fix renames a file: ${path}` };
    if (binary) return { reason: `The fix touches a binary file: ${path}` };
  }
  const files = [...new Set(changes.map(({ path }) => path))];
  if (files.length === 0) return { reason: 'The fix modifies nothing.' };
  if (files.every((path) => TEXT_DOCUMENTS.has(extensionOf(path)))) {
    return { reason: 'The fix modifies only text documents.' };
  }
  return { files };
}
