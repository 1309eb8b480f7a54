import { lstat, mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { relativePath } from '../snapshot/paths.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { atPath } from './files.ts';

/**
 * Writes the readable files into an empty folder. A snapshot knows neither links nor modes, so they are taken
 * from the folder that it was read from, if there is one.
 */
export async function writeSnapshot(snapshot: Snapshot, out: string, source?: string): Promise<void> {
  const links: [location: string, target: Uint8Array][] = [];
  for (const { path } of snapshot.files) {
    const bytes = snapshot.bytes(path);
    // A git tree can be made to name `..`.
    if (!bytes || relativePath(path) === undefined) continue;
    const location = join(out, path);
    const original =
      source === undefined ? undefined : await lstat(join(source, path)).catch(() => undefined);
    await atPath(location, async () => {
      await mkdir(dirname(location), { recursive: true });
      if (original?.isSymbolicLink()) links.push([location, bytes]);
      else await writeFile(location, bytes, { flag: 'wx', mode: original?.mode });
    });
  }
  // Links come last, so that nothing is written through one.
  for (const [location, target] of links)
    await atPath(location, () => symlink(Buffer.from(target), location));
}
