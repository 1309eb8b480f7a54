// What ships of a published run: where the changed files ranked, and never a path. Scoring needs no more.
import type { Label } from '../../datasets/manifests.ts';
import type { Prediction } from '../../datasets/predictions.ts';
import { confidenceIn } from '../../scoring/drawn-cascade.ts';
import { goldAt, LEVELS, type Level } from '../../scoring/levels.ts';
import { answerOf, counted, isMarkdown } from '../../scoring/score.ts';
import { ROUNDING } from '../../scoring/sign-test.ts';

/** A character for each place in a list: `X` was changed by the fix, and `.` was not. Markdown files are `M` and `m`. */
type Marks = string;

type MarksByLevel = Partial<Record<Level, Marks>>;

export interface TaskFigures extends MarksByLevel, Pick<Label, 'repo' | 'category'> {
  id: string;
}

/** Lists in the order of the tasks, with `null` for a task that the run has no row for. */
export interface RunFigures extends Partial<Record<Level, (Marks | null)[]>> {
  /** In whole percent, rounded down, which decides every threshold as the exact figure would. */
  confidence?: (number | null)[];
  tokens?: (number | null)[];
}

export interface Figures {
  tasks: TaskFigures[];
  runs: Record<string, RunFigures>;
}

export function taskFiguresOf(label: Label, hasFunctions = false): TaskFigures {
  const marks = levelsOf(hasFunctions).map(
    (level) => [level, marksOf(goldAt(level, label), label, level)] as const,
  );
  return { id: label.instance_id, repo: label.repo, category: label.category, ...Object.fromEntries(marks) };
}

/** A run with no confidence of its own borrows that of `scouted`, as it would in a cascade. */
export function runFiguresOf(
  labels: readonly Label[],
  predictions: readonly Prediction[],
  scouted: readonly Prediction[],
  hasFunctions = false,
): RunFigures {
  const byTask = (rows: readonly Prediction[]) => new Map(rows.map((row) => [row.instance_id, row]));
  const [rows, scoutRows] = [byTask(predictions), byTask(scouted)];
  if (rows.size < predictions.length) throw new Error('A published run must have one row for each task.');

  function column<Value>(valueOf: (row: Prediction, label: Label) => Value | undefined) {
    const values = labels.map((label) => {
      const row = rows.get(label.instance_id);
      return (row && valueOf(row, label)) ?? null;
    });
    return values.some((value) => value !== null) ? values : undefined;
  }
  const marks = levelsOf(hasFunctions).map(
    (level) => [level, column((row, label) => marksOf(answerOf(row, level), label, level))] as const,
  );
  return {
    ...Object.fromEntries(marks),
    confidence: column((row) => {
      const confidence = confidenceIn(row, scoutRows.get(row.instance_id));
      return confidence === undefined ? undefined : Math.floor(confidence * 100 + ROUNDING);
    }),
    tokens: column(({ total_tokens }) => total_tokens),
  };
}

function levelsOf(hasFunctions: boolean): readonly Level[] {
  return hasFunctions ? LEVELS : ['file'];
}

function marksOf(locations: readonly string[], label: Label, level: Level): Marks {
  const distinct = (all: readonly string[]) =>
    counted(
      all.map((location) => location.normalize()),
      { keepMarkdown: true },
    );
  const gold = new Set(distinct(goldAt(level, label)));
  return distinct(locations)
    .map((location) => {
      if (level === 'file' && isMarkdown(location)) return gold.has(location) ? 'M' : 'm';
      return gold.has(location) ? 'X' : '.';
    })
    .join('');
}

/** With stand-ins for its paths. */
export function labelOf(task: TaskFigures): Label {
  const { id: instance_id, repo, category } = task;
  const gold_functions = standInsFor(task.function, 'function', task);
  return {
    instance_id,
    repo,
    category,
    gold_files: standInsFor(task.file, 'file', task) ?? [],
    gold_functions,
  };
}

/** With stand-ins for their paths, which score against `labelOf` as the real ones do against the real labels. */
export function predictionsOf(tasks: readonly TaskFigures[], run: RunFigures): Prediction[] {
  return tasks.flatMap((task, at) => {
    const answerAt = (level: Level) => standInsFor(run[level]?.[at] ?? undefined, level, task);
    const predicted_files = answerAt('file');
    const percent = run.confidence?.[at] ?? undefined;
    if (!predicted_files) return [];
    return {
      instance_id: task.id,
      predicted_files,
      predicted_modules: answerAt('module'),
      predicted_functions: answerAt('function'),
      first_file_confidence: percent === undefined ? undefined : percent / 100,
      total_tokens: run.tokens?.[at] ?? undefined,
    };
  });
}

function standInsFor(marks: Marks | undefined, level: Level, task: TaskFigures): string[] | undefined {
  const counts = new Map<string, number>();
  return marks?.split('').map((mark) => {
    const number = (counts.get(mark) ?? 0) + 1;
    counts.set(mark, number);
    const kind = 'XM'.includes(mark) ? 'changed' : 'other';
    if (level === 'file') return `${kind} file ${number}${'Mm'.includes(mark) ? '.md' : ''}`;
    if (level === 'module') return `${kind}:module ${number}`;
    // The changed functions must lie in exactly as many modules as were changed.
    return `${kind}:module ${Math.min(number, task.module?.length ?? 1)}.function ${number}`;
  });
}
