import { expose, proxy } from 'comlink';
import { openSnapshot, type OpenOptions } from '../src/store/open-snapshot.ts';
import { addRepository } from '../src/ui/repository/add-repository.ts';
import { browserGraphHost } from '../src/ui/repository/graph-host.ts';
import { SnapshotView } from '../src/ui/repository/snapshot-view.ts';

const api = {
  open: async (id: string, siteUrl: string, options?: OpenOptions) =>
    proxy(new SnapshotView(await openSnapshot(id, siteUrl, options), browserGraphHost(options))),
  add: addRepository,
};
export type ToolsWorker = typeof api;

expose(api);
