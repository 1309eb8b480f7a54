import type { Interpreter } from '../explorers/scripts/interpreter.ts';
import { ScriptSandbox } from '../explorers/scripts/sandbox.ts';
import { WorkerClient } from './worker-client.ts';

/** Apart from the other workers, since the one that replays links starts it too. */
export const tabScripts = new ScriptSandbox(
  () =>
    new WorkerClient<Interpreter>(
      new Worker(new URL('../../workers/script.ts', import.meta.url), { type: 'module' }),
    ),
);
