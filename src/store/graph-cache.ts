import { Dexie, type EntityTable } from 'dexie';
import type { RecordStore, RecordUse } from '../graph/build/record-cache.ts';

/** Apart from the user's own data, so that it can be deleted at any time and never needs a migration. */
class CacheDatabase extends Dexie {
  /** Apart from the contents, so that listing or touching a record does not read or rewrite it. */
  declare uses: EntityTable<RecordUse, 'name'>;
  /** A blob is handed over as it is, where an array would be copied and compressed on this thread. */
  declare contents: EntityTable<{ name: string; blob: Blob }, 'name'>;

  constructor() {
    super('dowser-graph-cache', { chromeTransactionDurability: 'relaxed' });
    this.version(1).stores({ uses: 'name', contents: 'name' });
  }
}

const database = new CacheDatabase();
const { uses, contents } = database;

export const graphCache: RecordStore = {
  maxBytes: 300e6,

  list: () => uses.toArray(),

  async read(name) {
    const record = await contents.get(name);
    // Full storage may refuse even this, and the record is still good.
    if (record) await uses.update(name, { usedAt: Date.now() }).catch(() => undefined);
    return record && new Uint8Array(await record.blob.arrayBuffer());
  },

  async write(name, pieces) {
    const blob = await blobOf(pieces);
    await database.transaction('rw', uses, contents, async () => {
      await contents.put({ name, blob });
      await uses.put({ name, size: blob.size, usedAt: Date.now() });
    });
  },

  remove: (name) =>
    database.transaction('rw', uses, contents, async () => {
      await contents.delete(name);
      await uses.delete(name);
    }),
};

/** `new Blob` would first copy the whole record within the tab. A stream passes it to the browser bit by bit. */
function blobOf(pieces: Uint8Array[]): Promise<Blob> {
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const piece of pieces) controller.enqueue(piece);
      controller.close();
    },
  });
  return new Response(stream).blob();
}
