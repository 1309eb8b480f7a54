import { joinBytes } from '../text/bytes.ts';

export type HashedBlob = [hash: string, bytes: Uint8Array];

/** What is known of blobs that lie end to end. */
export type BatchIndex = { hash: string; size: number }[];

/** Joins blobs end to end, starting a new batch whenever one has reached `batchBytes`. */
export function* joinInBatches(
  blobs: Iterable<HashedBlob>,
  batchBytes: number,
): Generator<{ index: BatchIndex; bytes: Uint8Array<ArrayBuffer> }> {
  let batch: HashedBlob[] = [];
  let size = 0;
  for (const blob of blobs) {
    batch.push(blob);
    if ((size += blob[1].length) < batchBytes) continue;
    yield joined(batch);
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield joined(batch);
}

function joined(batch: HashedBlob[]) {
  return {
    index: batch.map(([hash, { length }]) => ({ hash, size: length })),
    bytes: joinBytes(batch.map(([, bytes]) => bytes)),
  };
}

/** The blobs are copies, so that keeping one does not keep its whole batch. */
export function* takeFromBatch(
  index: BatchIndex,
  bytes: Uint8Array,
  wanted: ReadonlySet<string>,
): Generator<HashedBlob> {
  let at = 0;
  for (const { hash, size } of index) {
    if (wanted.has(hash)) yield [hash, bytes.slice(at, at + size)];
    at += size;
  }
}
