import type { Prediction } from '../datasets/predictions.ts';
import type { Repair } from '../datasets/repairs.ts';
import type { Settings } from '../explorers/settings.ts';
import type { ModelSpec } from '../models/model.ts';
import type { Contender } from '../scoring/comparison.ts';
import { areDowsers } from '../scoring/failed-runs.ts';
import type { Measures } from '../scoring/footprint-measures.ts';
import type { Task } from '../trace/task.ts';
import type { Device } from '../trace/trace.ts';

/** One explorer's results on one dataset, from an experiment or from a file. It is a row of a comparison. */
export interface ResultSet {
  id: string;
  datasetId: string;
  name: string;
  createdAt: string;
  /** Absent if the results were imported. */
  experimentId?: string;
  /** The tasks that it was meant to answer, or absent for the whole dataset. */
  taskIds?: string[];
  /** Absent for another system's predictions. */
  explorer?: string;
  model?: ModelSpec;
  encoder?: ModelSpec;
  settings?: Settings;
  /** Set if its runs are of a variant of each snapshot. They are then no results for the dataset itself. */
  variant?: string;
  /** The same for results that may be merged, and for no others. Absent if nobody knows what made them. */
  fingerprint?: string;
  /** What a repairer made of its rankings. */
  repairs?: Repair[];
}

/** A finished run. */
export interface Result {
  resultSetId: string;
  taskId: string;
  /** Counts from 0. */
  repeat: number;
  prediction: Prediction;
  /** Both are absent for a prediction that came without a trace. */
  runId?: string;
  device?: Device;
  /** From start to finish in an experiment, with the opening of its snapshot. Tells the time left. */
  wallMs?: number;
  /** For a run on a pair: the place of its first gold file, and its footprint. */
  rank?: number;
  measures?: Measures;
}

/** Tells a result from the others of its set. */
export function cellOf({ taskId, repeat }: Pick<Result, 'taskId' | 'repeat'>): string {
  return `${repeat} ${taskId}`;
}

export function byCell(results: readonly Result[]): Map<string, Result> {
  return new Map(results.map((result) => [cellOf(result), result]));
}

/** For a reason outside the explorer, so that it has no score. */
export function hasFailed({ prediction }: Pick<Result, 'prediction'>): boolean {
  return prediction.status === 'failed' && areDowsers([prediction]);
}

/** The tasks that a set was meant to answer, in the dataset's order. */
export function tasksOf({ taskIds }: Pick<ResultSet, 'taskIds'>, tasks: readonly Task[]): readonly Task[] {
  const meant = new Set(taskIds);
  return taskIds ? tasks.filter(({ instance_id }) => meant.has(instance_id)) : tasks;
}

/** A result set as it enters a comparison, in the app and on the command line. */
export function contenderOf(set: ResultSet, results: readonly Result[]): Contender {
  const { id, name, explorer, model, experimentId, repairs } = set;
  return {
    id,
    name,
    explorer,
    model,
    repairs,
    predictions: results.map(({ prediction }) => prediction),
    // A run that an experiment has not come to is no error. A row that a file lacks is.
    taskIds: experimentId === undefined ? set.taskIds : [...new Set(results.map(({ taskId }) => taskId))],
    devices: results.flatMap(({ device }) => device ?? []),
  };
}
