import { messageOf } from '../text/errors.ts';
import { issueProblem, type Task } from '../trace/task.ts';
import { benchmarkRowSchema, splitBenchmark, type ImportedDataset } from './import.ts';
import {
  checkTaskCount,
  exclusionSchema,
  labelSchema,
  locatedTaskSchema,
  onePerTask,
  type Exclusion,
  type Label,
} from './manifests.ts';
import { readTable } from './tables/read-table.ts';
import { fieldFinder, isRecord, type Row, type Table } from './tables/table.ts';
import { validateRows, type RowSchema } from './tables/validate.ts';
import { unpacked, type DatasetFile } from './unpack-files.ts';

const SCHEMAS = [benchmarkRowSchema, locatedTaskSchema, labelSchema, exclusionSchema];
const FIELDS = SCHEMAS.flatMap(({ shape }) => Object.keys(shape));

interface Part {
  file: DatasetFile;
  table: Table;
  kind: 'benchmark' | 'tasks' | 'labels' | 'excluded';
}

/** One dataset from a benchmark's file or shards, or from our own manifests. Columns tell which is which. */
export async function importFiles(files: readonly DatasetFile[]): Promise<ImportedDataset> {
  const parts = await readParts(files);
  const partsOf = (...kinds: Part['kind'][]) => parts.filter(({ kind }) => kinds.includes(kind));
  const withIssues = partsOf('benchmark', 'tasks');
  if (withIssues.length === 0) {
    const problem =
      parts.length > 0 ? 'There are no issues here. Choose tasks.jsonl as well.' : 'The file holds no tasks.';
    throw new Error(`${files.map(({ name }) => name).join(', ')}: ${problem}`);
  }

  const isUnlabelledFolder = withIssues.every(
    ({ kind, file }) => kind === 'tasks' && file.inFolder && /(^|[\\/])tasks\.jsonl$/.test(file.name),
  );
  if (partsOf('labels').length === 0 && !isUnlabelledFolder)
    return splitBenchmark(validated(withIssues, benchmarkRowSchema));

  const tasks = validated(withIssues, locatedTaskSchema);
  const labels = validated(partsOf('labels'), labelSchema);
  return joined(tasks, labels, validated(partsOf('excluded'), exclusionSchema));
}

/** An empty file, such as the `excluded.jsonl` of most datasets, is no part. */
async function readParts(files: readonly DatasetFile[]): Promise<Part[]> {
  const parts: Part[] = [];
  for (const given of files) {
    for (const file of await unpacked(given).catch(failIn(given))) {
      const table = await readTable(file.bytes, FIELDS, checkTaskCount).catch(failIn(file));
      if (table.rows.length > 0) parts.push({ file, table, kind: kindOf(table) });
    }
  }
  return parts;
}

function kindOf({ rows }: Table): Part['kind'] {
  const columns = new Set(rows.flatMap(({ value }) => (isRecord(value) ? Object.keys(value) : [])));
  const fields = [...columns].map(fieldFinder(FIELDS));
  if (fields.includes('problem_statement')) return fields.includes('patch') ? 'benchmark' : 'tasks';
  if (fields.includes('gold_files')) return 'labels';
  if (fields.includes('patch')) return 'benchmark';
  return fields.includes('reason') ? 'excluded' : 'tasks';
}

/** An id may not repeat in a file, nor across shards. */
function validated<Value extends { instance_id: string }>(parts: Part[], schema: RowSchema<Value>): Value[] {
  const rows = parts.flatMap(({ file, table }): Row<Value>[] => {
    try {
      const ofFile = validateRows(table, schema);
      onePerTask(ofFile);
      return ofFile.map(({ place, value }) => ({ place: `${place} of ${file.name}`, value }));
    } catch (error) {
      return failIn(file)(error);
    }
  });
  return onePerTask(rows);
}

/** Labels for tasks that are not here are dropped, so that part of a dataset can be imported. */
function joined(all: Task[], given: Label[], excluded: Exclusion[]): ImportedDataset {
  const labelsById = new Map(given.map((label) => [label.instance_id, label]));
  if (given.length > 0 && !all.some(({ instance_id }) => labelsById.has(instance_id)))
    throw new Error('The labels are for other tasks: the two files share no "instance_id".');

  const dataset: ImportedDataset = { tasks: [], labels: [], excluded, patches: new Map() };
  for (const task of all) {
    const { instance_id, repo } = task;
    const label = labelsById.get(instance_id);
    const reason = issueProblem(task.problem_statement) ?? (given.length > 0 && !label && 'It has no label.');
    if (reason) {
      dataset.excluded.push({ instance_id, repo, reason });
    } else {
      dataset.tasks.push(task);
      if (label) dataset.labels.push(label);
    }
  }
  return dataset;
}

function failIn({ name }: DatasetFile): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  };
}
