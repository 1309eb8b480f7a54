import { readArchive, withoutArchiveEnding } from '../../snapshot/archive.ts';
import { readFolder, withoutIgnored } from '../../snapshot/folder.ts';
import { baseName, isInstalled } from '../../snapshot/paths.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { storageProblem } from '../../store/database.ts';
import { saveSnapshot } from '../../store/snapshots.ts';
import { formatCount } from '../../text/format.ts';
import type { PickedFolder, PickedRepository } from './picked-files.ts';

export interface AddedRepository {
  snapshot: Snapshot;
  /** What the user should know about what was and was not read. */
  notes: string[];
}

/** Runs in the tools worker. Progress is a fraction, and is known for folders only. */
export async function addRepository(
  picked: PickedRepository,
  onProgress: (done: number) => void,
): Promise<AddedRepository> {
  const { snapshot, ignored } =
    picked instanceof File
      ? { snapshot: await readArchive(picked), ignored: 0 }
      : await readPickedFolder(picked, onProgress);
  try {
    await saveSnapshot(snapshot, withoutArchiveEnding(picked.name));
  } catch (cause) {
    throw new Error(storageProblem(cause), { cause });
  }
  return { snapshot, notes: notesOn(snapshot, ignored) };
}

function notesOn({ files }: Snapshot, ignored: number): string[] {
  const installed = files.filter(({ path }) => isInstalled(path)).length;
  const secrets = files.find(({ path }) => baseName(path) === '.env');
  return [
    ignored > 0 && `Left out ${formatCount(ignored, 'file')} that .gitignore names.`,
    installed > 0 &&
      `Installed packages make up ${formatCount(installed, 'file')}; searches go better without them.`,
    secrets && `A model can read ${secrets.path}, so mind which endpoint you connect.`,
  ].filter((note) => typeof note === 'string');
}

async function readPickedFolder(
  { files, isCheckout }: PickedFolder,
  onProgress: (done: number) => void,
): Promise<{ snapshot: Snapshot; ignored: number }> {
  const listing = files.map(({ path, file }) => ({
    path,
    size: file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
  const kept = isCheckout ? await withoutIgnored(listing) : listing;
  const snapshot = await readFolder(kept, (read) => {
    if (read % 100 === 0) onProgress(read / kept.length);
  });
  return { snapshot, ignored: listing.length - kept.length };
}
