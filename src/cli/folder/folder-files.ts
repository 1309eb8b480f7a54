import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { UNREADABLE } from '../../snapshot/folder.ts';
import { checkLimits } from '../../snapshot/limits.ts';
import { markedIfSecret, type SnapshotFile, type UnreadBlobs } from '../../snapshot/snapshot.ts';
import { SNIFFS, type Sniff } from '../../snapshot/sniff.ts';
import { attempt } from './pick.ts';

/** Some disks keep times only this finely, so a file that is newer could change again and keep its stamp. */
const CLOCK_STEP_MS = 2000;

/** What reading a file showed. It holds for as long as the file has this stamp. */
export interface SeenFile extends SnapshotFile, Record<Sniff, boolean> {
  stamp?: string;
}

/** The files of a folder on disk. As git does, it takes a file whose times and size are unchanged to be unchanged. */
export class FolderFiles {
  /** Whether the last listing showed anything that is worth remembering. */
  hasNews = false;
  /** What has been read so far, by hash. */
  #blobs = new Map<string, Uint8Array>();

  constructor(
    private readonly top: string,
    /** By path in the snapshot. */
    public seen = new Map<string, SeenFile>(),
  ) {}

  /** `picked` maps each path in the snapshot to its path in the folder. */
  list(picked: ReadonlyMap<string, string>): { files: SnapshotFile[]; blobs: UnreadBlobs } {
    const listing = [];
    for (const [path, source] of picked) {
      const stats = lstatSync(`${this.top}/${source}`, { throwIfNoEntry: false });
      // Sockets and pipes drop out here.
      if (stats?.isFile() || stats?.isSymbolicLink()) listing.push({ path, size: stats.size, source, stats });
    }
    checkLimits(listing);

    this.hasNews = false;
    const seen = listing.map(({ path, source, stats }) => this.#see(path, source, stats));
    this.seen = new Map(seen.map((file) => [file.path, file]));
    const open = new Map(
      seen.filter(({ hash, isSecret }) => hash !== UNREADABLE && !isSecret).map((file) => [file.hash, file]),
    );
    const blobs = (this.#blobs = new Map([...this.#blobs].filter(([hash]) => open.has(hash))));
    const readAgain = ({ path, hash }: SeenFile) => {
      const bytes = this.#read(picked.get(path) ?? path);
      if (!bytes || blobHash(bytes) !== hash)
        throw new Error(`${path} changed while it was in use. Try again.`);
      blobs.set(hash, bytes);
      return bytes;
    };
    return {
      files: seen.map(({ path, hash, size, isSecret }) =>
        isSecret ? { path, hash, size, isSecret } : { path, hash, size },
      ),
      blobs: {
        has: (hash) => open.has(hash),
        sniffed: (hash, sniff) => open.get(hash)?.[sniff] ?? false,
        get(hash) {
          const file = open.get(hash);
          return blobs.get(hash) ?? (file && readAgain(file));
        },
      },
    };
  }

  #see(path: string, source: string, { size, mtimeMs, ctimeMs, ino }: Stats): SeenFile {
    const stamp = `${size} ${Math.trunc(mtimeMs)} ${Math.trunc(ctimeMs)} ${ino}`;
    const earlier = this.seen.get(path);
    if (earlier?.stamp === stamp) return earlier;

    const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > CLOCK_STEP_MS;
    const bytes = this.#read(source);
    if (!bytes) return markedIfSecret({ path, hash: UNREADABLE, size, isText: false, isMinified: false });
    const hash = blobHash(bytes);
    this.#blobs.set(hash, bytes);
    this.hasNews ||= isSettled;
    const sniffed = { isText: SNIFFS.isText(bytes), isMinified: SNIFFS.isMinified(bytes) };
    return markedIfSecret(
      { path, hash, size: bytes.length, ...sniffed, stamp: isSettled ? stamp : undefined },
      bytes,
    );
  }

  #read(source: string): Buffer | undefined {
    const path = `${this.top}/${source}`;
    return attempt(() => (lstatSync(path).isFile() ? readFileSync(path) : readlinkSync(path, 'buffer')));
  }
}

/** Several times as fast as the one that a tab can use. */
function blobHash(bytes: Uint8Array): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
