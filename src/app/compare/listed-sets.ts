import { loadPublished } from '../../experiments/published/shipped.ts';
import { PUBLISHED, publishedWithId, type PublishedBenchmark } from '../../experiments/published/sources.ts';
import type { Recording } from '../../experiments/recordings/recording.ts';
import { RECORDINGS } from '../../experiments/recordings/shipped.ts';
import type { Result, ResultSet } from '../../experiments/results.ts';
import { database } from '../../store/database.ts';
import { loadRecordedResults } from '../../store/recorded.ts';
import { listResultSets, loadResults } from '../../store/results.ts';
import { datasetChoices, type DatasetChoice } from '../datasets.ts';

export interface ListedSet extends ResultSet {
  runCount: number;
  /** Present if it comes with the site, and is not in the database. */
  recording?: Recording;
}

interface ListedDataset extends DatasetChoice {
  sets: ListedSet[];
  recorded: ListedSet[];
  /** Its results come with the site, as figures only. None can be added, and none deleted. */
  isPublished?: boolean;
}

/** What there is to compare, without reading any of it. */
export async function listSetsByDataset(): Promise<ListedDataset[]> {
  const datasets: ListedDataset[] = [];
  for (const dataset of await datasetChoices()) {
    const sets: ListedSet[] = [];
    for (const set of await listResultSets(dataset.id)) {
      const runCount = await database.results.where({ resultSetId: set.id }).count();
      sets.push({ ...set, runCount });
    }
    datasets.push({ ...dataset, sets, recorded: recordedOn(dataset.id) });
  }
  return [...datasets, ...PUBLISHED.map(listed)];
}

function listed({ id: datasetId, name, caveat, taskCount, runs }: PublishedBenchmark): ListedDataset {
  const sets = runs.map(({ id, name, explorer }) => ({
    id,
    datasetId,
    name,
    explorer,
    createdAt: '',
    runCount: taskCount,
  }));
  return { id: datasetId, name, caveat, taskCount, isShipped: true, isPublished: true, sets, recorded: [] };
}

function recordedOn(datasetId: string): ListedSet[] {
  return RECORDINGS.filter((recording) => recording.datasetId === datasetId).map((recording) => {
    const { id, name, explorer, model, taskIds, recordedAt: createdAt } = recording;
    return { id, datasetId, name, explorer, model, taskIds, createdAt, runCount: taskIds.length, recording };
  });
}

export async function resultsOf({ id, datasetId, recording }: ListedSet): Promise<Result[]> {
  const benchmark = publishedWithId(datasetId);
  if (!benchmark) return recording ? loadRecordedResults(recording) : loadResults(id);
  const { predictions = [] } = (await loadPublished(benchmark)).contenders.find((run) => run.id === id) ?? {};
  return predictions.map((prediction) => ({
    resultSetId: id,
    taskId: prediction.instance_id,
    repeat: 0,
    prediction,
  }));
}

/** The one with the user's newest results. */
export function latestOf(datasets: readonly ListedDataset[]): ListedDataset | undefined {
  const newest = ({ sets }: ListedDataset) => sets.at(-1)?.createdAt ?? '';
  return datasets.filter(newest).sort((a, b) => newest(b).localeCompare(newest(a)))[0];
}

export const isRecorded = (id: string) => RECORDINGS.some((recording) => recording.id === id);
