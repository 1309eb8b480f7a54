import { RECORDINGS } from '../experiments/recordings/shipped.ts';
import { unusedName } from '../experiments/method.ts';
import type { SharedComparison } from '../share/shared-comparison.ts';
import { database } from './database.ts';
import { listResultSets } from './results.ts';

/**
 * Stores a shared comparison's results, all or nothing, and gives the id that each set has here. One that is
 * here already, as a recorded one is or the sender's own, is not stored again.
 */
export function saveSharedResults(
  { dataset: datasetId, taskIds, sets, sender }: SharedComparison,
  fingerprint: string,
): Promise<Map<string, string>> {
  return database.transaction('rw', database.resultSets, database.results, async () => {
    const held = await listResultSets(datasetId);
    const isHeld = (id: string) => held.some((set) => set.id === id);
    const ids = new Map<string, string>();

    for (const [
      at,
      { id: sentId, name: sentName, explorer, model, repairs, predictions },
    ] of sets.entries()) {
      const isHere = isHeld(sentId) || RECORDINGS.some(({ id }) => id === sentId);
      const id = isHere ? sentId : `shared-${fingerprint}-${String(at).padStart(3, '0')}`;
      ids.set(sentId, id);
      if (isHere || isHeld(id)) continue;

      const name = unusedName(
        `${sentName} (${sender ?? 'shared'})`,
        held.map((set) => set.name),
      );
      const set = {
        id,
        datasetId,
        name,
        explorer,
        model,
        repairs,
        taskIds,
        createdAt: new Date().toISOString(),
      };
      held.push(set);
      await database.resultSets.add(set);
      const repeats = new Map<string, number>();
      await database.results.bulkAdd(
        predictions.map((prediction) => {
          const taskId = prediction.instance_id;
          const repeat = repeats.get(taskId) ?? 0;
          repeats.set(taskId, repeat + 1);
          return { resultSetId: id, taskId, repeat, prediction };
        }),
      );
    }
    return ids;
  });
}
