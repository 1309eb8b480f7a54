import type { ToolsWorker } from '../../../workers/tools.ts';
import type { WorkerClient } from '../worker-client.ts';
import { startToolsWorker } from '../workers.ts';

/** These addresses always show a starter task, so its worker loads while the app does. */
let started = ['', '#/try', '#/explore'].includes(location.hash) ? startToolsWorker() : undefined;
// Whatever fails here is reported when the app asks for it.
if (location.hash === '#/explore')
  started?.call((api) => api.prepareFirstStarter(document.baseURI)).catch(() => undefined);

/** That worker, for the first to ask. */
export function takeHeadStart(): WorkerClient<ToolsWorker> | undefined {
  const taken = started;
  started = undefined;
  return taken;
}
