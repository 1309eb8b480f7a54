import { Worker } from 'node:worker_threads';

/** `name` is an entry of the bundle. It gets none of Node's flags, since one such as `--input-type` would stop it. */
export function startThread(name: string, workerData?: unknown): Worker {
  return new Worker(new URL(/* @vite-ignore */ `./${name}.js`, import.meta.url), {
    workerData,
    execArgv: [],
  });
}
