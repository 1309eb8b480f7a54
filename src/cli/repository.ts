import { openAsBlob } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { starterArchivePath } from '../datasets/starter.ts';
import type { RecordStore } from '../graph/build/record-cache.ts';
import { readArchive, readOwnArchive, withoutArchiveEnding } from '../snapshot/archive.ts';
import { leftOutLines, type OwnCode } from '../snapshot/own-code.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { atPath, SITE_FOLDER } from './files.ts';
import { FolderReader } from './folder/folder-reader.ts';
import { isBareRepository, readCommit } from './git.ts';

export function repositoryName(path: string): string {
  return withoutArchiveEnding(basename(resolve(path)));
}

/** Whatever `--repo` names: a folder, an archive, or a git directory. Says what is left out of it. */
export function readRepository(path: string, commit?: string): Promise<Snapshot> {
  return followRepository(path, commit)();
}

/** Gives a way to read it as it is at each moment. Only a folder can change, and `store` remembers what was in one. */
export function followRepository(
  path: string,
  commit?: string,
  store?: RecordStore,
): () => Promise<Snapshot> {
  let folder: FolderReader | undefined;
  let code: OwnCode | undefined;

  async function readFirst(): Promise<OwnCode> {
    const isFolder = (await stat(path)).isDirectory();
    if (commit !== undefined || isBareRepository(path))
      return { snapshot: await readCommit(path, commit ?? 'HEAD') };
    if (!isFolder) return readOwnArchive(await openAsBlob(path));
    folder = new FolderReader(await realpath(path), store);
    return folder.read();
  }

  return () =>
    atPath(path, async () => {
      if (code) return ((await folder?.read()) ?? code).snapshot;
      code = await readFirst();
      for (const line of leftOutLines(code)) console.error(line);
      return code.snapshot;
    });
}

export function readStarterSnapshot(id: string): Promise<Snapshot> {
  const path = join(SITE_FOLDER, starterArchivePath(id));
  return atPath(path, async () => readArchive(new Blob([await readFile(path)])));
}
