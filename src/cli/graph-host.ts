import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { availableParallelism } from 'node:os';
import { isMainThread, type Worker } from 'node:worker_threads';
import type { RecordStore, RecordUse } from '../graph/build/record-cache.ts';
import type { GraphHost } from '../search/build-graph.ts';
import { BuildMemory } from '../search/build/build-memory.ts';
import type { FileParser } from '../search/build/file-parser.ts';
import { MAX_THREADS, type ParserThread } from '../search/build/parser-pool.ts';
import { cacheFolder } from './files.ts';
import { startThread } from './threads.ts';

/** A file for each record. Several processes may share the folder: any file may vanish at any time. */
export class FolderStore implements RecordStore {
  constructor(
    private readonly folder: string,
    readonly maxBytes: number,
  ) {}

  /** Includes the partial files of killed processes, so that they age out like any other. */
  async list(): Promise<RecordUse[]> {
    await mkdir(this.folder, { recursive: true });
    const records = (await readdir(this.folder)).map(async (name) => {
      const stats = await stat(join(this.folder, name)).catch(() => undefined);
      return stats?.isFile() ? [{ name, size: stats.size, usedAt: stats.mtimeMs }] : [];
    });
    return (await Promise.all(records)).flat();
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const path = join(this.folder, name);
    const now = new Date();
    await utimes(path, now, now).catch(() => undefined);
    return readFile(path).catch(() => undefined);
  }

  async write(name: string, pieces: Uint8Array[]): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const partial = join(this.folder, `partial-${randomUUID()}`);
    try {
      await writeFile(partial, Buffer.concat(pieces));
      await rename(partial, join(this.folder, name));
    } finally {
      await rm(partial, { force: true });
    }
  }

  remove(name: string): Promise<void> {
    return rm(join(this.folder, name), { force: true });
  }
}

const MAX_CACHE_BYTES = 1e9;

/** Each commit of a dataset starts where the last left off. */
const memory = new BuildMemory();
/** Parsers are kept too, since a new one takes seconds to compile itself to full speed. */
const resting = new Map<Worker, ParserThread['parser']>();

export function nodeGraphHost(): GraphHost {
  return {
    // Any other thread is a lane, which has one core.
    threads: isMainThread ? Math.min(availableParallelism(), MAX_THREADS) : 1,
    startParser,
    cache: new FolderStore(cacheFolder('graph'), MAX_CACHE_BYTES),
    memory,
  };
}

function startParser(): ParserThread {
  const [worker = startThread('parser-thread')] = resting.keys();
  const thread = parserThread(worker, resting.get(worker));
  resting.delete(worker);
  worker.ref();
  function rest(): void {
    // Its `died` holds every result that was raced against it.
    worker.removeAllListeners('error').removeAllListeners('exit');
    worker.on('error', () => resting.delete(worker)).unref();
    resting.set(worker, thread.parser);
  }
  return { ...thread, rest };
}

export function parserThread(
  worker: Worker,
  parser: ParserThread['parser'] = wrap<FileParser>(nodeEndpoint(worker)),
): ParserThread {
  return { parser, died: deathOf(worker), end: () => void worker.terminate() };
}

/** Rejects when the thread ends, which a call to it would never notice. */
export function deathOf(worker: Worker): Promise<never> {
  return new Promise((_, reject) => {
    worker.on('error', reject);
    worker.on('exit', (code) => reject(new Error(`Its thread exited with code ${code}.`)));
  });
}
