import type { ToolsWorker } from '../../../workers/tools.ts';
import type { WorkerClient } from '../worker-client.ts';
import { startToolsWorker } from '../workers.ts';

/** A visit to the bare address shows the first starter task, so its graph is opened while the app starts. */
let started = location.hash === '' ? startToolsWorker() : undefined;
// Whatever fails here is reported when the app asks for it.
started?.call((api) => api.prepareFirstStarter(document.baseURI)).catch(() => undefined);

/** That worker, for the first to ask. */
export function takeHeadStart(): WorkerClient<ToolsWorker> | undefined {
  const taken = started;
  started = undefined;
  return taken;
}
