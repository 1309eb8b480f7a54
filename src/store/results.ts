import type { Result, ResultSet } from '../experiments/results.ts';
import { whileIdle } from './claims.ts';
import { database } from './database.ts';
import { deleteRun } from './runs.ts';

const { experiments, resultSets, results, runs, events } = database;

/** What a transaction needs to add or drop results. */
export const RESULT_TABLES = [experiments, resultSets, results, runs, events];

/** Oldest first. Those of a pair's sides are not among them, since they are of other code. */
export function listResultSets(datasetId: string): Promise<ResultSet[]> {
  return resultSets
    .where({ datasetId })
    .and(({ variant }) => variant === undefined)
    .sortBy('createdAt');
}

export function loadResults(resultSetId: string): Promise<Result[]> {
  return results.where({ resultSetId }).toArray();
}

/** Refuses a name that other results on the dataset have. */
export async function saveRepairs(id: string, repairs: ResultSet['repairs']): Promise<void> {
  await resultSets.update(id, { repairs });
}

export function renameResultSet({ id, datasetId }: ResultSet, name: string): Promise<void> {
  return database.transaction('rw', resultSets, async () => {
    const isTaken = (await listResultSets(datasetId)).some((set) => set.id !== id && set.name === name);
    if (isTaken) throw new Error(`Other results are named ${name}.`);
    await resultSets.update(id, { name });
  });
}

/** With its results and their runs. An experiment goes with its last set. Refuses while that is running. */
export async function deleteResultSet(id: string): Promise<void> {
  const experimentId = (await resultSets.get(id))?.experimentId;
  await whileIdle(experimentId ? [experimentId] : [], RESULT_TABLES, async () => {
    await dropResultSet(id);
    if (experimentId && (await resultSets.where({ experimentId }).count()) === 0)
      await experiments.delete(experimentId);
  });
}

/** For use within a transaction. */
export async function dropResultSet(id: string): Promise<void> {
  await dropResults(await loadResults(id));
  await resultSets.delete(id);
}

/** For use within a transaction. A run that was also imported for another dataset stays. */
export async function dropResults(dropped: readonly Result[]): Promise<void> {
  if (dropped.length === 0) return;
  await results.bulkDelete(dropped.map(({ resultSetId, taskId, repeat }) => [resultSetId, taskId, repeat]));
  const stillUsed = new Set(await results.orderBy('runId').keys());
  for (const { runId } of dropped) if (runId && !stillUsed.has(runId)) await deleteRun(runId);
}
