import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { decodeText } from '../text/decode.ts';
import type { History } from './history.ts';
import { hasSecretName, isKeyFile } from './secrets.ts';
import { SNIFFS, type Sniff } from './sniff.ts';

/** A file as a git tree names it. Its size may be unknown until it is read. */
export interface TreeFile {
  /** Relative to the root, with forward slashes. */
  readonly path: string;
  /** The git blob hash of the contents. */
  readonly hash: string;
  readonly size?: number;
  /** Listed, but never with its contents. */
  readonly isSecret?: true;
}

export interface SnapshotFile extends TreeFile {
  readonly size: number;
}

/** Contents by hash that are read only when asked for. Whoever lists their files has marked the secret ones. */
export interface UnreadBlobs {
  has(hash: string): boolean;
  get(hash: string): Uint8Array | undefined;
  sniffed(hash: string, sniff: Sniff): boolean;
}

/**
 * An immutable tree of files. A symbolic link is held as git holds it, as a file that contains its
 * target, so nothing can be reached through one. Every explorer, tool and export reads code from here, and
 * the contents of a secret file never get in.
 */
export class Snapshot {
  /** Depends on paths and contents only, whatever they were read from. */
  readonly id: string;
  /** Sorted by path. */
  readonly files: readonly SnapshotFile[];
  /**
   * Absent if the source had none. It is no part of the id, and a later commit can have the same files: never
   * find a history by the id alone.
   */
  readonly history: History | undefined;

  readonly #blobs: ReadonlyMap<string, Uint8Array> | UnreadBlobs;
  readonly #byPath: ReadonlyMap<string, SnapshotFile>;
  readonly #texts = new Map<string, string | undefined>();

  /** A file whose hash is not in `blobs` is listed, but unreadable. */
  constructor(
    files: Iterable<SnapshotFile>,
    blobs: ReadonlyMap<string, Uint8Array> | UnreadBlobs,
    history?: History,
  ) {
    if ('sniffed' in blobs) {
      this.files = sortedByPath(files);
      this.#blobs = blobs;
    } else {
      this.files = sortedByPath(files).map((file) => markedIfSecret(file, blobs.get(file.hash)));
      const open = new Set(this.files.flatMap(({ hash, isSecret }) => (isSecret ? [] : hash)));
      this.#blobs = new Map([...blobs].filter(([hash]) => open.has(hash)));
    }
    this.#byPath = new Map(this.files.map((file) => [file.path, file]));
    this.id = snapshotIdOf(this.files);
    this.history = history?.length ? history : undefined;
  }

  static of(contents: Iterable<readonly [path: string, bytes: Uint8Array]>): Snapshot {
    const files: SnapshotFile[] = [];
    const blobs = new Map<string, Uint8Array>();
    for (const [path, bytes] of contents) {
      const hash = blobHash(bytes);
      files.push({ path, hash, size: bytes.length });
      blobs.set(hash, bytes);
    }
    return new Snapshot(files, blobs);
  }

  withHistory(history: History | undefined): Snapshot {
    return new Snapshot(this.files, this.#blobs, history);
  }

  only(keeps: (path: string) => boolean): Snapshot {
    return new Snapshot(
      this.files.filter(({ path }) => keeps(path)),
      this.#blobs,
      this.history,
    );
  }

  /** All the contents, by hash. */
  get blobs(): ReadonlyMap<string, Uint8Array> {
    if (!('sniffed' in this.#blobs)) return this.#blobs;
    const blobs = new Map<string, Uint8Array>();
    for (const { path, hash } of this.files) {
      const bytes = this.bytes(path);
      if (bytes) blobs.set(hash, bytes);
    }
    return blobs;
  }

  file(path: string): SnapshotFile | undefined {
    return this.#byPath.get(path);
  }

  /** The files whose contents should be here, and are not. */
  get unreadable(): SnapshotFile[] {
    return this.files.filter(({ hash, isSecret }) => !isSecret && !this.#blobs.has(hash));
  }

  /** Whether `bytes` would give any. */
  isReadable({ hash, isSecret }: SnapshotFile): boolean {
    return !isSecret && this.#blobs.has(hash);
  }

  /** False for a file that cannot be read. */
  sniff(path: string, sniff: Sniff): boolean {
    const file = this.file(path);
    if (!file || !this.isReadable(file)) return false;
    if ('sniffed' in this.#blobs) return this.#blobs.sniffed(file.hash, sniff);
    return SNIFFS[sniff](this.bytes(path) ?? Uint8Array.of());
  }

  /** `undefined` for a missing, secret or unreadable file. */
  bytes(path: string): Uint8Array | undefined {
    const file = this.file(path);
    return file && !file.isSecret ? this.#blobs.get(file.hash) : undefined;
  }

  /** `undefined` for a missing, secret, unreadable or binary file. Decoded once, then kept. */
  text(path: string): string | undefined {
    const file = this.file(path);
    if (!file || file.isSecret) return undefined;
    if (!this.#texts.has(file.hash)) {
      const bytes = this.#blobs.get(file.hash);
      this.#texts.set(file.hash, bytes && decodeText(bytes));
    }
    return this.#texts.get(file.hash);
  }
}

export function markedIfSecret<Listed extends TreeFile>(file: Listed, bytes?: Uint8Array): Listed {
  return hasSecretName(file.path) || (bytes && isKeyFile(bytes)) ? { ...file, isSecret: true } : file;
}

/** Known as soon as the files are listed, before any is read. */
export function snapshotIdOf(files: Iterable<TreeFile>): string {
  const listing = sortedByPath(files).map(({ hash, path }) => `${hash} ${path}\0`);
  return bytesToHex(sha256(utf8ToBytes(listing.join('')))).slice(0, 32);
}

function sortedByPath<Listed extends TreeFile>(files: Iterable<Listed>): Listed[] {
  return [...files].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Not WebCrypto, which a page served over plain HTTP does not have. */
export function blobHash(bytes: Uint8Array): string {
  const header = utf8ToBytes(`blob ${bytes.length}\0`);
  return bytesToHex(sha1.create().update(header).update(bytes).digest());
}
