import { referenceTo } from '../datasets/task-reference.ts';
import type { Explorer } from '../explorers/explorer.ts';
import { explorerNamed } from '../explorers/index.ts';
import { DEFAULT_SEED, MAX_SEED } from '../explorers/settings.ts';
import type { ModelSpec } from '../models/model.ts';
import { groups } from '../text/groups.ts';
import type { RunSpec } from '../trace/spec.ts';
import type { Task } from '../trace/task.ts';
import type { Setup } from './experiment.ts';
import { planRun } from './plan-run.ts';

/** Samples and steps count up from a run's seed, and stay well short of the next repeat's. */
const SEEDS_PER_REPEAT = 100_000;
const SEED_COUNT = MAX_SEED + 1;

/** The first repeat, number 0, has the seed itself. */
function seedOfRepeat(seed: number, repeat: number): number {
  return (seed + repeat * SEEDS_PER_REPEAT) % SEED_COUNT;
}

export function seedOfFirstRepeat(seed: number, repeat: number): number {
  return (seed + SEED_COUNT - repeat * SEEDS_PER_REPEAT) % SEED_COUNT;
}

export interface GridRun<S extends Setup = Setup> {
  setup: S;
  task: Task;
  /** Counts from 0. */
  repeat: number;
}

/**
 * Model by model, since loading one costs the most, and then task by task, so that each snapshot is opened
 * once for each model. Explorers with no model go along with the first.
 */
export function planGrid<S extends Setup>(
  setups: readonly S[],
  tasks: readonly Task[],
  repeats: number,
): GridRun<S>[] {
  const firstModel = setups.find(({ model }) => model)?.model;
  const firstEncoder = setups.find(({ encoder }) => encoder)?.encoder;
  const keyOf = ({ model = firstModel, encoder = firstEncoder }: S) =>
    [model, encoder].map((one) => one && modelKey(one)).join();
  const repeatsOf = (setup: S, task: Task) =>
    Array.from({ length: repeats }, (_, repeat) => ({ setup, task, repeat }));
  return groups(setups, keyOf).flatMap((group) =>
    tasks.flatMap((task) => group.flatMap((setup) => repeatsOf(setup, task))),
  );
}

/** Brings together the tasks that share a snapshot, and otherwise keeps their order. */
export function bySnapshot(tasks: readonly Task[]): Task[] {
  return groups(tasks, snapshotKey).flat();
}

export function snapshotKey({ repo, snapshot, base_commit }: Task): string {
  return [repo, snapshot, base_commit].join(' ');
}

export function modelKey({ engine, name, contextTokens, endpoint, backend = 'cpu' }: ModelSpec): string {
  return JSON.stringify([engine, name, contextTokens, endpoint, backend]);
}

export function explorerOfSetup({ explorer, definition }: Setup): Explorer {
  return definition ?? explorerNamed(explorer);
}

export function specOf({ setup, task, repeat }: GridRun, snapshot: string, datasetId?: string): RunSpec {
  const { model, cheapModel, encoder, settings } = setup;
  const seed = typeof settings?.seed === 'number' ? settings.seed : DEFAULT_SEED;
  return planRun({
    task: referenceTo(task, datasetId),
    snapshot,
    explorer: explorerOfSetup(setup),
    model,
    cheapModel,
    encoder,
    settings: { ...settings, seed: seedOfRepeat(seed, repeat) },
  });
}
