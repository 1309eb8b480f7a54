import { checkLimits, checkReadable } from './limits.ts';
import type { OwnCode } from './own-code.ts';
import type { PickedFiles } from './pick-files.ts';
import { blobHash, Snapshot, type SnapshotFile } from './snapshot.ts';

export interface FolderFile {
  size: number;
  read(): Promise<Uint8Array>;
}

const CONCURRENT_READS = 32;

/** The hash of a file that could not be read: git's name for "no object". */
export const UNREADABLE = '0'.repeat(40);

/** Reads the picked files. `open` takes a path in the tree, and gives nothing for a file that has gone. */
export async function readFolder(
  picked: PickedFiles,
  open: (path: string) => FolderFile | undefined,
  onRead?: (fraction: number) => void,
): Promise<OwnCode> {
  const listing = [...picked.files].flatMap(([path, source]) => {
    const file = open(source);
    return file ? { path, size: file.size, file } : [];
  });
  if (listing.length === 0) throw noFiles('folder', picked);
  checkLimits(listing);

  const files: SnapshotFile[] = [];
  const blobs = new Map<string, Uint8Array>();
  const queue = listing.values();
  async function readQueued(): Promise<void> {
    for (const { path, size, file } of queue) {
      const bytes = await file.read().catch(() => undefined);
      const hash = bytes ? blobHash(bytes) : UNREADABLE;
      if (bytes) blobs.set(hash, bytes);
      files.push({ path, hash, size: bytes?.length ?? size });
      if (files.length % 100 === 0) onRead?.(files.length / listing.length);
    }
  }
  await Promise.all(Array.from({ length: CONCURRENT_READS }, readQueued));

  const snapshot = new Snapshot(files, blobs);
  checkReadable(snapshot.unreadable.length, files.length, 'folder');
  return { snapshot, ignored: picked.ignored, unreadableFolders: picked.unreadableFolders };
}

export function noFiles(source: 'folder' | 'archive', { ignored }: Pick<PickedFiles, 'ignored'>): Error {
  return new Error(`The ${source} holds no files${ignored.length > 0 ? ' that its ignore rules keep' : ''}.`);
}
