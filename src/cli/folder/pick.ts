import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pickFiles, type FolderTree, type PickedFiles } from '../../snapshot/pick-files.ts';
import { isCheckout } from '../git.ts';

export function checkoutAround(folder: string): string | undefined {
  if (isCheckout(folder)) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}

/** `from` is a folder inside `top`, with a slash at its end, or is empty. */
export function pickOnDisk(top: string, from: string): Promise<PickedFiles> {
  return pickFiles(treeOnDisk(top), { from, globalPatterns: globalPatterns(top) });
}

/** The user's own ignore file, which the last of git's settings files to name one decides. */
function globalPatterns(checkout: string): string {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
  const textAt = (path: string) => String(readIfFile(path) ?? '');
  const settings = [join(folder, 'config'), join(homedir(), '.gitconfig'), join(checkout, '.git', 'config')];
  const texts = settings.map(textAt).join('\n');
  const named = [...texts.matchAll(/^\s*excludesfile\s*=\s*"?([^"#;\r\n]+)/gim)].at(-1)?.[1];
  return textAt(resolve(checkout, named?.trim().replace(/^~/, homedir) ?? join(folder, 'ignore')));
}

/** Its calls block, since thousands of small ones cost several times as much through Node's thread pool. */
function treeOnDisk(top: string): FolderTree {
  return {
    list(folder) {
      const entries = attempt(() => readdirSync(`${top}/${folder}`, { withFileTypes: true }));
      return Promise.resolve(entries?.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)));
    },
    read: (path) => Promise.resolve(readIfFile(resolve(top, path))),
  };
}

/** Reading a pipe or a device might never end. */
function readIfFile(path: string): Buffer | undefined {
  return attempt(() => statSync(path))?.isFile() ? readFileSync(path) : undefined;
}

export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
