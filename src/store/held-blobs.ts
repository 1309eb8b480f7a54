import { joinInBatches, takeFromBatch, type BatchIndex, type HashedBlob } from '../snapshot/batches.ts';
import { database } from './database.ts';

/** Small, since a late commit needs a few blobs from the packs of many earlier ones, and a pack is read whole. */
const PACK_BYTES = 512e3;

/** Many at once is quick, but the packs of older releases are 8 MB each. */
const PACKS_AT_ONCE = 16;

const { packs, packBytes } = database;

/** Which pack holds each stored blob. Each pack's index is read once, however many snapshots are saved. */
export class HeldBlobs {
  readonly #places = new Map<string, { packId: number; size: number }>();
  readonly #packIds = new Set<number>();

  get(hash: string): { packId: number; size: number } | undefined {
    return this.#places.get(hash);
  }

  /** Takes in what this tab or another has stored or deleted. Call it inside a transaction. */
  async catchUp(): Promise<void> {
    const stored = await packs.toCollection().primaryKeys();
    const firstNew = stored.findIndex((id) => !this.#packIds.has(id));
    const knownCount = firstNew === -1 ? stored.length : firstNew;
    if (knownCount < this.#packIds.size) {
      this.#places.clear();
      this.#packIds.clear();
    }
    const from = stored[this.#packIds.size];
    if (from === undefined) return;
    for (const { id, blobs } of await packs.where('id').aboveOrEqual(from).toArray()) this.#note(id, blobs);
  }

  /** Stores those of the blobs that are not held yet. Call it in the transaction that caught up. */
  async add(blobs: Iterable<HashedBlob>): Promise<void> {
    const unheld = [...blobs].filter(([hash]) => !this.#places.has(hash));
    const writing: Promise<void>[] = [];
    for (const { index, bytes } of joinInBatches(unheld, PACK_BYTES)) {
      // Each pack is a copy, and so is its message to the database.
      if (writing.push(this.#write(index, bytes)) === PACKS_AT_ONCE) await Promise.all(writing.splice(0));
    }
    await Promise.all(writing);
  }

  async #write(index: BatchIndex, bytes: Uint8Array): Promise<void> {
    const id = await packs.add({ blobs: index });
    this.#note(id, index);
    await packBytes.add({ id, bytes });
  }

  #note(packId: number, blobs: BatchIndex): void {
    this.#packIds.add(packId);
    for (const { hash, size } of blobs) this.#places.set(hash, { packId, size });
  }
}

export async function readBlobs(
  packIds: readonly number[],
  wanted: ReadonlySet<string>,
): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  for (let first = 0; first < packIds.length; first += PACKS_AT_ONCE) {
    const ids = packIds.slice(first, first + PACKS_AT_ONCE);
    const [indexes, contents] = await Promise.all([packs.bulkGet(ids), packBytes.bulkGet(ids)]);
    for (const [at, pack] of indexes.entries()) {
      const bytes = contents[at]?.bytes;
      if (!pack || !bytes) throw new Error('The stored repository is damaged. Add it again.');
      for (const blob of takeFromBatch(pack.blobs, bytes, wanted)) blobs.set(...blob);
    }
  }
  return blobs;
}
