import { selectedBy, type Benchmark } from '../../datasets/catalogue.ts';
import { caveatFor, datasetIdOf, type Dataset } from '../../datasets/dataset.ts';
import { downloadBenchmark } from '../../datasets/hub.ts';
import { importFiles } from '../../datasets/import-files.ts';
import type { Manifests } from '../../datasets/manifests.ts';
import { blameStorage, type DatasetRow } from '../../store/database.ts';
import { saveDataset } from '../../store/datasets.ts';
import { formatBytes } from '../../text/format.ts';
import type { Progress } from '../job.svelte.ts';
import type { PickedDataset } from './picked-dataset.ts';

/** Runs in the Library's worker. */
export async function addFiles({ name, files, inFolder }: PickedDataset): Promise<DatasetRow> {
  const read = files.map(async (file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
    inFolder,
  }));
  return add(await importFiles(await Promise.all(read)), { name });
}

/** Runs in the Library's worker. */
export async function addBenchmark(
  benchmark: Benchmark,
  hubUrl: string,
  report: (progress: Progress) => void,
): Promise<DatasetRow> {
  const files = await downloadBenchmark(benchmark, {
    hubUrl,
    onProgress: ({ bytes, totalBytes, waiting }) =>
      report({
        detail: waiting ?? `${formatBytes(bytes)} of ${formatBytes(totalBytes)}`,
        fraction: totalBytes > 0 ? bytes / totalBytes : undefined,
      }),
  });
  report({ detail: 'Reading the patches' });
  return add(selectedBy(benchmark, await importFiles(files)), {
    name: benchmark.name,
    credit: benchmark.credit,
  });
}

async function add(
  { tasks, labels, excluded }: Manifests,
  about: Pick<Dataset, 'name' | 'credit'>,
): Promise<DatasetRow> {
  if (tasks.length === 0) {
    const examples = excluded.slice(0, 3).map(({ instance_id, reason }) => `${instance_id}: ${reason}`);
    throw new Error(`Every task is excluded, so there is nothing to import. ${examples.join(' ')}`);
  }
  const caveat = caveatFor(tasks);
  return await saveDataset({
    id: datasetIdOf({ tasks, labels }),
    ...about,
    tasks,
    labels,
    excluded,
    caveat,
  }).catch(blameStorage);
}
