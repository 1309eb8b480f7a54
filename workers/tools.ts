import { expose, proxy } from 'comlink';
import type { Snapshot } from '../src/snapshot/snapshot.ts';
import { openSnapshot, type OpenOptions } from '../src/store/open-snapshot.ts';
import { addRepository } from '../src/ui/repository/add-repository.ts';
import { browserGraphHost } from '../src/ui/repository/graph-host.ts';
import type { PickedRepository } from '../src/ui/repository/picked-files.ts';
import { SnapshotView } from '../src/ui/repository/snapshot-view.ts';

/** The snapshot that this worker has added, which it can open without reading it back. */
let added: Snapshot | undefined;

const api = {
  async open(id: string, siteUrl: string, options?: OpenOptions) {
    const snapshot = added?.id === id ? added : await openSnapshot(id, siteUrl, options);
    return proxy(new SnapshotView(snapshot, browserGraphHost(options)));
  },
  async add(picked: PickedRepository, onProgress: (done: number) => void) {
    const { snapshot, notes } = await addRepository(picked, onProgress);
    added = snapshot;
    return { id: snapshot.id, notes };
  },
};
export type ToolsWorker = typeof api;

expose(api);
