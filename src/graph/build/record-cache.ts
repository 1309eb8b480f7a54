import { sum } from '../../text/sum.ts';
import { readSealed, sealParts, type PartReader } from './parts.ts';

export interface RecordUse {
  name: string;
  size: number;
  /** When it was last read or written, in milliseconds. */
  usedAt: number;
}

/** A few large records, in IndexedDB or on disk. Any call may fail. */
export interface RecordStore {
  readonly maxBytes: number;
  list(): Promise<RecordUse[]>;
  /** Counts as a use. */
  read(name: string): Promise<Uint8Array | undefined>;
  /** Stores the pieces end to end: all of them, or none. */
  write(name: string, pieces: Uint8Array[]): Promise<void>;
  remove(name: string): Promise<void>;
}

export const NO_RECORDS: RecordStore = {
  maxBytes: 0,
  list: () => Promise.resolve([]),
  read: () => Promise.resolve(undefined),
  write: () => Promise.resolve(),
  remove: () => Promise.resolve(),
};

/** Keeps `list` quick however small the records are. */
const MAX_RECORDS = 1000;

/** Holds a store to its size, and turns its every failure into a miss: a cache only ever saves time. */
export class RecordCache {
  constructor(private readonly store: RecordStore) {}

  async names(): Promise<string[]> {
    const records = await attempt(() => this.store.list());
    return records?.map(({ name }) => name) ?? [];
  }

  read<Value>(name: string, decode: (parts: PartReader) => Value): Promise<Value | undefined> {
    return attempt(async () => {
      const bytes = await this.store.read(name);
      return bytes && decode(readSealed(bytes));
    });
  }

  /** Whether the record was stored. */
  async write(name: string, encode: () => ArrayBufferView[]): Promise<boolean> {
    const stored = await attempt(async () => {
      const pieces = sealParts(encode());
      const size = sum(pieces.map(({ length }) => length));
      if (size > this.store.maxBytes) return false;
      await this.#makeRoom(size);
      await this.store.write(name, pieces);
      return true;
    });
    return stored ?? false;
  }

  async remove(name: string): Promise<void> {
    await attempt(() => this.store.remove(name));
  }

  /** Removes the records that have gone unused the longest. */
  async #makeRoom(needed: number): Promise<void> {
    const newestFirst = (await this.store.list()).sort((a, b) => b.usedAt - a.usedAt);
    let total = needed;
    for (const [place, { name, size }] of newestFirst.entries()) {
      total += size;
      if (total > this.store.maxBytes || place + 1 >= MAX_RECORDS) await this.remove(name);
    }
  }
}

async function attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
