import type { CompareWorker } from '../../workers/compare.ts';
import type { LibraryWorker } from '../../workers/library.ts';
import type { MountWorker } from '../../workers/mount.ts';
import type { PairsWorker } from '../../workers/pairs.ts';
import type { ResultsWorker } from '../../workers/results.ts';
import type { ShareWorker } from '../../workers/share.ts';
import type { ShellWorker } from '../../workers/shell.ts';
import type { SnapshotsWorker } from '../../workers/snapshots.ts';
import type { ToolsWorker } from '../../workers/tools.ts';
import { WorkerClient } from './worker-client.ts';

// Vite bundles a worker only where its path is written out like this.
export const startCompareWorker = () =>
  new WorkerClient<CompareWorker>(
    new Worker(new URL('../../workers/compare.ts', import.meta.url), { type: 'module' }),
  );

export const startLibraryWorker = () =>
  new WorkerClient<LibraryWorker>(
    new Worker(new URL('../../workers/library.ts', import.meta.url), { type: 'module' }),
  );

export const startMountWorker = () =>
  new WorkerClient<MountWorker>(
    new Worker(new URL('../../workers/mount.ts', import.meta.url), { type: 'module' }),
  );

export const startPairsWorker = () =>
  new WorkerClient<PairsWorker>(
    new Worker(new URL('../../workers/pairs.ts', import.meta.url), { type: 'module' }),
  );

export const startResultsWorker = () =>
  new WorkerClient<ResultsWorker>(
    new Worker(new URL('../../workers/results.ts', import.meta.url), { type: 'module' }),
  );

export const startShareWorker = () =>
  new WorkerClient<ShareWorker>(
    new Worker(new URL('../../workers/share.ts', import.meta.url), { type: 'module' }),
  );

export const startShellWorker = () =>
  new WorkerClient<ShellWorker>(
    new Worker(new URL('../../workers/shell.ts', import.meta.url), { type: 'module' }),
  );

export const startSnapshotsWorker = () =>
  new WorkerClient<SnapshotsWorker>(
    new Worker(new URL('../../workers/snapshots.ts', import.meta.url), { type: 'module' }),
    (api) => api.cancel(),
  );

export const startToolsWorker = () =>
  new WorkerClient<ToolsWorker>(
    new Worker(new URL('../../workers/tools.ts', import.meta.url), { type: 'module' }),
  );
