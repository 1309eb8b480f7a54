import type { Label } from '../datasets/manifests.ts';
import type { Prediction } from '../datasets/predictions.ts';
import type { Repair } from '../datasets/repairs.ts';
import type { ModelSpec } from '../models/model.ts';
import type { Device } from '../trace/trace.ts';
import type { Estimate } from './bootstrap.ts';
import type { CostKey } from './costs.ts';
import type { Escalation } from './escalation.ts';
import type { GatedView } from './gates.ts';
import type { Metric } from './metrics.ts';
import type { Advice } from './policy.ts';
import { type Column, type Interval } from './resample.ts';
import type { SignTest } from './sign-test.ts';
import type { Tradeoff } from './tradeoff.ts';

/** One explorer's results, as they enter a comparison. */
export interface Contender {
  id: string;
  name: string;
  /** A task's later predictions are its repeats. */
  predictions: readonly Prediction[];
  /** The tasks that it stands for, or absent for all. One of them with no prediction is an error. */
  taskIds?: readonly string[];
  /** Absent for another system's predictions. */
  explorer?: string;
  model?: ModelSpec;
  /** US dollars for one task, where all that is known is its authors' mean. */
  meanPrice?: number;
  repairs?: readonly Repair[];
  /** The same by task, if it is judged together with its repairer. */
  pipeline?: ReadonlyMap<string, Repair>;
  /** Where it ran, as far as that is known. */
  devices?: readonly Device[];
}

/** With fewer tasks a percentile interval is too narrow, and the sign test stands in for it. */
export const FEWEST_TASKS = 30;

/** With fewer repositories a clustered interval is flagged, for the same reason. */
export const FEWEST_REPOSITORIES = 20;

export interface Quality {
  mean: Estimate;
  /** The explorer minus the reference. */
  delta: Estimate;
  /** The explorer over the reference. Absent where the reference scores zero. */
  retention?: Estimate;
  signs: SignTest;
  /** The lowest and the highest of the whole repeats' means, if there are several. */
  spread?: Interval;
  /** In the order of the comparison's labels. */
  byTask: Column;
}

export interface Spending {
  mean: Estimate;
  /** The share of the reference's cost that is saved. Absent where that is zero or unknown. */
  reduction?: Estimate;
}

/** How one contender stands against the reference. */
export interface Standing {
  id: string;
  name: string;
  answerSize: number;
  /** Tasks with no prediction, which count as errors. */
  missing: number;
  /** Runs that failed for a reason outside the explorer, and are in no figure. */
  failed: number;
  /** How many times every task that it answered was run. */
  repeats: number;
  quality: Record<string, Quality>;
  /** A cost that no run reported is absent. */
  costs: Partial<Record<CostKey, Spending>>;
}

/** What a reader of the figures must know. */
export interface Note {
  text: string;
  /** Present if it bears only on one cost, or on the intervals by repository. */
  about?: CostKey | 'repositories';
  /** The figures mislead without it. */
  isWarning?: boolean;
}

export interface Comparison {
  view: GatedView;
  /** Of the tasks that were compared. */
  labels: Label[];
  /** Of the tasks that were left out because some contender has only failed runs of them. */
  failedLabels: Label[];
  /** Absent unless every label names its repository. */
  repositories?: number;
  reference: Standing;
  /** In the order given, with the reference among them. */
  standings: Standing[];
  /** Present if the last standing is a cascade drawn from two of the others. */
  escalation?: Escalation;
  /** Present if they were asked for. */
  tradeoff?: Tradeoff;
  advice?: Advice;
  notes: Note[];
}

export function qualityOf({ quality }: Standing, { key }: Pick<Metric, 'key'>): Quality {
  const found = quality[key];
  if (!found) throw new Error(`There is no metric named "${key}".`);
  return found;
}

export function hasIntervals({ labels }: Pick<Comparison, 'labels'>): boolean {
  return labels.length >= FEWEST_TASKS;
}

export function hasFewRepositories({ repositories = 0 }: Pick<Comparison, 'repositories'>): boolean {
  return repositories < FEWEST_REPOSITORIES;
}
