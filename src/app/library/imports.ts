import { proxy } from 'comlink';
import { HUB_URL, type Benchmark } from '../../datasets/catalogue.ts';
import { isPack } from '../../datasets/pack.ts';
import type { DatasetRow } from '../../store/database.ts';
import { formatCount, formatList } from '../../text/format.ts';
import { Job, type JobControls, type JobOutcome } from '../job.svelte.ts';
import { ownExplorers } from '../own-explorers.ts';
import { hrefOf } from '../route.ts';
import { startSnapshotsWorker, startLibraryWorker } from '../workers.ts';
import type { PickedDataset } from './picked-dataset.ts';
import { addSettings } from './settings.ts';

/** The Library's. It outlives the screen, so that a download goes on while the user looks at another. */
export const job = new Job();

/** What a restore tells of, by table. */
const RESTORED_THINGS = {
  datasets: 'dataset',
  snapshots: 'snapshot',
  experiments: 'experiment',
  results: 'result',
  runs: 'run',
  classLots: 'hand-in collection',
};

/** `pick` is called at once, while a drop's files can still be read. */
export function importPicked(pick: () => PickedDataset | Promise<PickedDataset>): Promise<void> {
  return job.run('Importing', async (controls) => {
    const picked = await pick();
    const [file, ...others] = picked.files;
    controls.report({ detail: picked.name });
    if (file && others.length === 0 && (await isPack(file))) return addPack(file, controls);
    return imported(await startLibraryWorker().callOnce(controls.signal, (api) => api.addFiles(picked)));
  });
}

export function importLinkedPack(url: URL): Promise<void> {
  return job.run('Downloading the pack', (controls) => addPack(url, controls));
}

export function importFromCatalogue(benchmark: Benchmark): Promise<void> {
  return job.run(`Downloading ${benchmark.name}`, async ({ signal, report }) =>
    imported(
      await startLibraryWorker().callOnce(signal, (api) =>
        api.addBenchmark(benchmark, HUB_URL, proxy(report)),
      ),
    ),
  );
}

export function importBackup(file: File): Promise<void> {
  return job.run('Restoring', async ({ signal, report }) => {
    const { added, settings } = await startLibraryWorker().callOnce(signal, (api) =>
      api.restore(file, proxy(report)),
    );
    const counts = Object.entries(RESTORED_THINGS).map(([table, noun]) => [added[table] ?? 0, noun] as const);
    const news = [
      ...counts,
      [ownExplorers.restore(settings), 'explorer'] as const,
      [addSettings(settings), 'setting'] as const,
    ]
      .filter(([count]) => count > 0)
      .map(([count, noun]) => formatCount(count, noun));
    if (news.length === 0) return { message: 'Everything in this backup is here already.' };
    return { message: `Restored ${formatList(news)}.`, needsReload: true };
  });
}

/** Stores a pack's dataset and snapshots. If it fails or is cancelled, what was stored stays as it was. */
async function addPack(source: Blob | URL, { signal, report }: JobControls): Promise<JobOutcome> {
  const sendable = source instanceof URL ? source.href : source;
  return imported(
    await startSnapshotsWorker().callOnce(signal, (api) => api.fromPack(sendable, proxy(report))),
  );
}

function imported({ id, name, taskCount, excludedCount }: DatasetRow): JobOutcome {
  return {
    message: `Imported ${name}: ${formatCount(taskCount, 'task')} and ${formatCount(excludedCount, 'exclusion')}.`,
    link: { text: 'Show it', href: hrefOf('library', { libraryTab: 'dataset', dataset: id }) },
  };
}
