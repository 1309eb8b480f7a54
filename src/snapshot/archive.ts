import { gunzipped } from '../text/bytes.ts';
import { checkLimits, MAX_BYTES } from './limits.ts';
import { foldersOf } from './paths.ts';
import { Snapshot } from './snapshot.ts';
import { isGzip, isTar, readTar, type Unpacked } from './tar.ts';
import { commitComment, isZip, readZip } from './zip.ts';

/** A lone top folder with one of these names is part of the project, not a wrapper around it. */
const PROJECT_FOLDERS = new Set(['src', 'lib']);

export interface OpenedArchive extends Pick<Unpacked, 'comment'> {
  snapshot: Snapshot;
  /** The top folder that was removed, with its slash, or nothing. */
  wrapper: string;
}

export async function readArchive(archive: Blob): Promise<Snapshot> {
  return (await openArchive(archive)).snapshot;
}

/** Reads a zip or a tarball, told apart by content, since names are often wrong. */
export async function openArchive(archive: Blob): Promise<OpenedArchive> {
  const unpacked = await unpack(archive);
  const contents = withoutShadowedFiles(unpacked.contents);
  if (contents.length === 0) throw new Error('The archive holds no files.');
  const wrapper = wrapperOf(contents.map(([path]) => path));
  const snapshot = Snapshot.of(contents.map(([path, bytes]) => [path.slice(wrapper.length), bytes]));
  return { snapshot, wrapper, comment: unpacked.comment };
}

async function unpack(archive: Blob): Promise<Unpacked> {
  const head = new Uint8Array(await archive.slice(0, 512).arrayBuffer());
  if (isZip(head)) {
    // A zip is read whole. The margin is for a `.git` folder in it, which does not count.
    if (archive.size > 2 * MAX_BYTES) checkLimits([archive]);
    const zip = new Uint8Array(await archive.arrayBuffer());
    return { contents: readZip(zip), comment: commitComment(zip) };
  }
  if (isGzip(head)) return readTar(gunzipped(archive));
  if (isTar(head)) return readTar(archive.stream());
  throw new Error('The file is not a zip, a .tar or a .tar.gz archive.');
}

/** An archive can name both `a` and `a/b`; a tree cannot. */
function withoutShadowedFiles(contents: Map<string, Uint8Array>): [string, Uint8Array][] {
  const folders = new Set([...contents.keys()].flatMap(foldersOf));
  return [...contents].filter(([path]) => !folders.has(path));
}

/** The folder, such as `package/` or `shop-main/`, that npm and GitHub put everything in. */
function wrapperOf(paths: string[]): string {
  const [top] = foldersOf(paths[0] ?? '');
  if (top === undefined || PROJECT_FOLDERS.has(top)) return '';
  return paths.every((path) => path.startsWith(`${top}/`)) ? `${top}/` : '';
}

/** `shop.tar.gz` is the repository `shop`. */
export function withoutArchiveEnding(name: string): string {
  return name.replace(/(\.tar)?\.(zip|tar|tgz|gz|git)$/i, '');
}
