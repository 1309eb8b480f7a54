import { wrap } from 'comlink';
import type { RecordStore } from '../../graph/build/record-cache.ts';
import type { GraphHost } from '../../search/build-graph.ts';
import type { FileParser } from '../../search/build/file-parser.ts';
import { MAX_THREADS, type ParserThread } from '../../search/build/parser-pool.ts';
import { graphCache } from '../../store/graph-cache.ts';
import type { OpenOptions } from '../../store/open-snapshot.ts';

/** Even reading the real cache writes to it, to note the use. */
const NO_CACHE: RecordStore = {
  maxBytes: 0,
  list: () => Promise.resolve([]),
  read: () => Promise.resolve(undefined),
  write: () => Promise.resolve(),
  remove: () => Promise.resolve(),
};

/** For use inside a worker: linking and indexing run on the thread that builds the graph. */
export function browserGraphHost({ storesNothing }: OpenOptions = {}): GraphHost {
  return {
    threads: Math.min(navigator.hardwareConcurrency || 1, MAX_THREADS),
    startParser: () =>
      parserThread(new Worker(new URL('../../../workers/parser.ts', import.meta.url), { type: 'module' })),
    cache: storesNothing ? NO_CACHE : graphCache,
  };
}

export function parserThread(worker: Worker): ParserThread {
  const died = new Promise<never>((_, reject) => {
    worker.onerror = (event) => {
      // Unhandled, it would pass up to the page as a failure of the worker that started this one.
      event.preventDefault();
      reject(new Error(event.message || 'Its worker did not load. Check the connection.'));
    };
  });
  return { parser: wrap<FileParser>(worker), died, end: () => worker.terminate() };
}
