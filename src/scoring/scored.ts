import type { Label } from '../datasets/manifests.ts';
import type { Prediction } from '../datasets/predictions.ts';
import type { Contender } from './comparison.ts';
import { COST_KEYS, COSTS } from './costs.ts';
import { viewFor, type GatedView } from './gates.ts';
import { METRICS, RESOLVED } from './metrics.ts';
import type { PriceTable } from './prices.ts';
import type { Column } from './resample.ts';
import { mean, scoreTasks, type TaskScore } from './score.ts';

/** A contender's figures, task by task. */
export interface Scored {
  contender: Contender;
  tasks: TaskScore[];
  /** By the key of a metric, or of a cost that some run reported. A task without that cost has `NaN`. */
  columns: Map<string, Column>;
}

/** The same figures, on only the tasks at these places. */
export function onTasks({ contender, tasks, columns }: Scored, places: readonly number[]): Scored {
  const cut = (column: Column) => Float64Array.from(places, (place) => column[place] ?? NaN);
  return {
    contender,
    tasks: places.flatMap((place) => tasks[place] ?? []),
    columns: new Map([...columns].map(([key, column]) => [key, cut(column)])),
  };
}

export function scoreContender(
  labels: readonly Label[],
  contender: Contender,
  view: GatedView,
  prices: PriceTable,
): Scored {
  const viewOfRun = (run: Prediction) => viewFor(contender, view, run);
  const tasks = scoreTasks(labels, contender.predictions, view, viewOfRun);
  const columns = new Map<string, Column>();
  const add = (key: string, valueOf: (task: TaskScore) => number | undefined) => {
    const values = tasks.map((task) => valueOf(task) ?? NaN);
    if (!values.every(Number.isNaN)) columns.set(key, Float64Array.from(values));
  };
  for (const { key } of METRICS) add(key, ({ score }) => score.metrics[key]);
  const { pipeline } = contender;
  if (pipeline) add(RESOLVED.key, ({ label }) => Number(pipeline.get(label.instance_id)?.resolved));
  for (const key of COST_KEYS) {
    add(key, ({ label, repeats }) => {
      const own = mean(repeats.map((run) => COSTS[key].measure(run, contender, prices))) ?? NaN;
      return pipeline && key === 'price' ? own + (pipeline.get(label.instance_id)?.price ?? NaN) : own;
    });
  }
  return { contender, tasks, columns };
}
