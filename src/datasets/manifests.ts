import * as z from 'zod';
import { formatNumber } from '../text/format.ts';
import { taskSchema, type Task } from '../trace/task.ts';
import { parseRows, toJsonLines, type Row, type RowSchema } from './json-lines.ts';

const MAX_TASKS = 100_000;

/** A line of `labels.jsonl`. */
export const labelSchema = z.object({
  instance_id: z.string().trim().min(1),
  repo: z.string().optional(),
  gold_files: z.array(z.string()).min(1),
  gold_functions: z.array(z.string()).optional(),
  /** The kind of issue, where a benchmark tells them apart. */
  category: z.string().optional(),
  /** The address of the fix that the label was read from. */
  fix: z.string().optional(),
  /** The fix as a unified diff, to show beside a miss. */
  patch: z.string().optional(),
});
export type Label = z.infer<typeof labelSchema>;

/** A line of `excluded.jsonl`. */
export const exclusionSchema = z.object({ instance_id: z.string(), repo: z.string(), reason: z.string() });
export type Exclusion = z.infer<typeof exclusionSchema>;

/** A line of `tasks.jsonl`. */
export const locatedTaskSchema = taskSchema.refine(
  ({ base_commit, snapshot }) => base_commit !== undefined || snapshot !== undefined,
  'has neither "base_commit" nor "snapshot"',
);

export interface Manifests {
  tasks: Task[];
  labels: Label[];
  excluded: Exclusion[];
}

/** A label need not name its repository, since its task does. */
export function labelsWithRepos({ labels, tasks }: Pick<Manifests, 'labels' | 'tasks'>): Label[] {
  const repos = new Map(tasks.map(({ instance_id, repo }) => [instance_id, repo]));
  return labels.map((label) => ({ ...label, repo: label.repo ?? repos.get(label.instance_id) }));
}

export const MANIFEST_NAMES = ['tasks.jsonl', 'labels.jsonl', 'excluded.jsonl'] as const;

/** The text of each file, by its name. */
export function manifestFiles({
  tasks,
  labels,
  excluded,
}: Manifests): Record<(typeof MANIFEST_NAMES)[number], string> {
  return {
    'tasks.jsonl': toJsonLines(tasks),
    'labels.jsonl': toJsonLines(labels),
    'excluded.jsonl': toJsonLines(excluded),
  };
}

export function parseTasks(source: Uint8Array | string): Task[] {
  return parseOnePerTask(source, locatedTaskSchema);
}

export function parseLabels(source: Uint8Array | string): Label[] {
  return parseOnePerTask(source, labelSchema);
}

function parseOnePerTask<Value extends { instance_id: string }>(
  source: Uint8Array | string,
  schema: RowSchema<Value>,
): Value[] {
  const rows = parseRows(source, schema, checkTaskCount);
  if (rows.length === 0) throw new Error('The file holds no tasks.');
  return onePerTask(rows);
}

export function checkTaskCount(count: number): void {
  if (count > MAX_TASKS)
    throw new Error(`The dataset is over the limit of ${formatNumber(MAX_TASKS)} tasks.`);
}

export function onePerTask<Value extends { instance_id: string }>(rows: readonly Row<Value>[]): Value[] {
  checkTaskCount(rows.length);
  const places = new Map<string, string>();
  for (const { place, value } of rows) {
    const first = places.get(value.instance_id);
    if (first) throw new Error(`${place} repeats the id "${value.instance_id}" of ${first}.`);
    places.set(value.instance_id, place);
  }
  return rows.map(({ value }) => value);
}
