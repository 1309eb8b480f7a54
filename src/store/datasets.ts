import { idsAgree, type Dataset } from '../datasets/dataset.ts';
import type { Label } from '../datasets/manifests.ts';
import { unusedName } from '../experiments/method.ts';
import { database, type DatasetRow } from './database.ts';
import { changingIds, pinningTraces, TABLES_NAMING_DATASETS, type RowChange } from './dataset-references.ts';
import { deleteExperimentsOn } from './experiments.ts';

const { datasets, datasetContents } = database;

/** What a transaction needs to add a dataset, or to pin runs to one. */
export const DATASET_TABLES = [...TABLES_NAMING_DATASETS, 'results'].map((name) => database.table(name));

/**
 * Replaces nothing. A copy of a stored dataset can only give it what it lacks, such as labels. Any other is
 * stored beside it, under a name of its own. All or nothing.
 */
export function saveDataset(given: Dataset): Promise<DatasetRow> {
  return database.transaction('rw', DATASET_TABLES, async () => {
    const held = await listDatasets();
    const place = await makePlaceFor(given, held);
    const stored = await datasetContents.get(place.id);
    const dataset = {
      ...(stored?.labels.length ? stored : given),
      ...(stored?.labels.length && { labels: withPatches(stored.labels, given.labels) }),
      ...place,
      caveat: stored?.caveat ?? given.caveat,
      credit: stored?.credit ?? given.credit,
    };
    const row = {
      ...place,
      addedAt: (await datasets.get(place.id))?.addedAt ?? new Date().toISOString(),
      taskCount: dataset.tasks.length,
      labelCount: dataset.labels.length,
      excludedCount: dataset.excluded.length,
      bytes: new Blob([JSON.stringify(dataset)]).size,
    };
    await datasetContents.put(dataset);
    await datasets.put(row);
    await pinRuns();
    return row;
  });
}

function withPatches(stored: Label[], given: Label[]): Label[] {
  const patches = new Map(given.map(({ instance_id, patch }) => [instance_id, patch]));
  return stored.map((label) => {
    const patch = label.patch ?? patches.get(label.instance_id);
    return patch === undefined ? label : { ...label, patch };
  });
}

type Place = Pick<Dataset, 'id' | 'name'>;

/**
 * The id and name that an arriving dataset has here. If it brings the labels of a stored one, that takes its
 * id, and so does all the work on it. For use within a transaction.
 */
export async function makePlaceFor({ id, name }: Place, held: readonly Place[]): Promise<Place> {
  const copy = held.find((other) => idsAgree(other.id, id));
  const taken = held.map((other) => other.name);
  if (!copy) return { id, name: unusedName(name, taken) };
  if (copy.id.length >= id.length) return { id: copy.id, name: copy.name };
  await changeRows(TABLES_NAMING_DATASETS, changingIds(new Map([[copy.id, id]])));
  return { id, name: copy.name };
}

/** Call it in the transaction that adds runs or datasets, so that a run's first score is its only one. */
export async function pinRuns(): Promise<void> {
  await changeRows(['runs'], await pinningTraces((name) => database.table(name).toArray()));
}

async function changeRows(tables: readonly string[], change: RowChange): Promise<void> {
  for (const name of tables)
    await database
      .table(name)
      .toCollection()
      .modify((row: object) => change(name, row));
}

/** An id that several agree with means the oldest. */
export async function loadDataset(id: string): Promise<Dataset | undefined> {
  const row = (await listDatasets()).find((held) => idsAgree(held.id, id));
  return row && datasetContents.get(row.id);
}

/** Oldest first. */
export function loadDatasets(): Promise<Dataset[]> {
  return database.transaction('r', datasets, datasetContents, async () => {
    const contents = await datasetContents.bulkGet((await listDatasets()).map(({ id }) => id));
    return contents.filter((dataset) => dataset !== undefined);
  });
}

/** Oldest first. */
export function listDatasets(): Promise<DatasetRow[]> {
  return datasets.toCollection().sortBy('addedAt');
}

export function renameDataset(id: string, name: string): Promise<void> {
  return database.transaction('rw', datasets, datasetContents, async () => {
    await datasets.update(id, { name });
    await datasetContents.update(id, { name });
  });
}

/** What would go with a dataset. */
export async function workOn(datasetId: string): Promise<{ experiments: number; results: number }> {
  const setIds = await database.resultSets.where({ datasetId }).primaryKeys();
  return {
    experiments: await database.experiments.where({ datasetId }).count(),
    results: await database.results.where('resultSetId').anyOf(setIds).count(),
  };
}

/** With its experiments, results and their runs, but not its snapshots. Refuses while an experiment on it runs. */
export async function deleteDataset(id: string): Promise<void> {
  await deleteExperimentsOn(id);
  await database.transaction('rw', datasets, datasetContents, async () => {
    await datasets.delete(id);
    await datasetContents.delete(id);
  });
}
