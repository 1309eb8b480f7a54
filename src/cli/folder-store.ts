import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordStore, RecordUse } from '../graph/build/record-cache.ts';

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
