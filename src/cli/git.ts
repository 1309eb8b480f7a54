import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join, resolve as absolute } from 'node:path';
import { MAX_COMMITS, parseCommit, pastCommit, type History, type PastCommit } from '../snapshot/history.ts';
import { checkCloneMayLack, checkLimits, checkReadable, MAX_BYTES } from '../snapshot/limits.ts';
import { withItsHistory } from '../snapshot/own-code.ts';
import { isHidden } from '../snapshot/paths.ts';
import { Snapshot } from '../snapshot/snapshot.ts';

const PARTIAL_CLONE = 'The clone is partial, and lacks what must be read. Clone again without --filter.';

/** Left to itself, git would download whatever a partial clone lacks. An old git knows only the second. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** Only `clone` and `fetch` can reach the network. */
export function git(folder: string, args: string[], input = '', variables = {}): Promise<Buffer> {
  const isDownload = args[0] === 'clone' || args[0] === 'fetch';
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', ...(isDownload ? {} : OFFLINE), ...variables };
  // A downloaded checkout's configuration could name a program as its file-system monitor.
  const safeArgs = ['-C', folder, '-c', 'core.fsmonitor=false', ...args];
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      safeArgs,
      { env, encoding: 'buffer', maxBuffer: 2 * MAX_BYTES },
      (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        if (error.code === 'ENOENT')
          return reject(new Error('Reading a git directory needs git on the PATH.'));
        const complaint = /^fatal: (.*)/m.exec(stderr.toString())?.[1] ?? error.message;
        reject(new Error(complaint.includes('from promisor remote') ? PARTIAL_CLONE : `git: ${complaint}`));
      },
    );
    // If git exits before reading, its own error is the one worth reporting.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export function isCheckout(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

export function isBareRepository(folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
}

export async function hasCommit(folder: string, commit: string): Promise<boolean> {
  const [answer] = await describeObjects(folder, [`${commit}^{commit}`]);
  return answer !== undefined;
}

/**
 * Submodules are left out. A few large files that a copy lacks are listed as unreadable; a copy that lacks more is
 * refused. Blobs in `held` are not read again, which makes a commit quick to read after its neighbour.
 */
export async function readCommit(
  folder: string,
  commit: string,
  held: ReadonlyMap<string, Uint8Array> = new Map(),
): Promise<Snapshot> {
  if (!isCheckout(folder) && !isBareRepository(folder)) throw new Error('This is not a git directory.');
  const [resolved] = await describeObjects(folder, [`${commit}^{commit}`]);
  if (!resolved) throw new Error(`This repository has no commit "${commit}".${await shallowNote(folder)}`);

  const { snapshot, historyNote } = await withItsHistory(
    readTree(folder, resolved.hash, held).then((snapshot) => ({ snapshot })),
    readGitHistory(folder, resolved.hash),
  );
  if (historyNote) console.error(`${folder}: ${historyNote}`);
  return snapshot;
}

async function readTree(folder: string, commit: string, held: Snapshot['blobs']): Promise<Snapshot> {
  const [entries, absent] = await Promise.all([listTree(folder, commit), absentObjects(folder, commit)]);
  const unread = new Set(
    entries.map(({ hash }) => hash).filter((hash) => !held.has(hash) && !absent.has(hash)),
  );
  const objects = await describeObjects(folder, [...unread]);
  const sizes = new Map(objects.flatMap((object) => (object ? [[object.hash, object.size] as const] : [])));
  const files = entries.map(({ path, hash }) => ({
    path,
    hash,
    size: held.get(hash)?.length ?? sizes.get(hash) ?? 0,
  }));
  checkLimits(files);

  const blobs = objectsIn(await git(folder, ['cat-file', '--batch', '--buffer'], lines([...sizes.keys()])));
  for (const { hash } of files) {
    const bytes = held.get(hash);
    if (bytes) blobs.set(hash, bytes);
  }
  const snapshot = new Snapshot(files, blobs);
  const { unreadable } = snapshot;
  checkReadable(unreadable.length, files.length, 'clone');
  if (unreadable[0]) checkCloneMayLack(unreadable[0].path, String(await git(folder, ['config', '--list'])));
  return snapshot;
}

/** Each commit by its line in `rev-list`, with `undefined` for one that a history leaves out. */
export type ListedCommits = Map<string, PastCommit | undefined>;

/** A dataset's next task shares most of these. */
let lastRead = { folder: '', commits: new Map() as ListedCommits };

export async function readGitHistory(folder: string, commit = 'HEAD'): Promise<History> {
  const commits = await listCommits(
    folder,
    commit,
    lastRead.folder === folder ? lastRead.commits : undefined,
  );
  lastRead = { folder, commits };
  return historyIn(commits);
}

export function historyIn(commits: ListedCommits): History {
  return [...commits.values()].filter((past) => past !== undefined);
}

/** Only a commit's ancestors are listed, so nothing later can get in. Those in `held` are not read again. */
export async function listCommits(
  folder: string,
  commit: string,
  held?: ListedCommits,
): Promise<ListedCommits> {
  const args = [
    '--no-merges',
    '--parents',
    `--max-count=${MAX_COMMITS}`,
    '--ignore-missing',
    '--end-of-options',
  ];
  const listed = String(await gitAsCommitted(folder, ['rev-list', ...args, commit, '--'])).match(/.+/g) ?? [];
  const unread = listed.filter((line) => !held?.has(line));
  const read = unread.length > 0 ? await readPastCommits(folder, unread) : undefined;
  return new Map(listed.map((line) => [line, held?.get(line) ?? read?.get(line)]));
}

/** Grafts and replacements can give a commit any parent, even a later one. A broken `.git` is not the one around it. */
function gitAsCommitted(folder: string, args: string[], input?: string): Promise<Buffer> {
  return git(folder, args, input, {
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_GRAFT_FILE: devNull,
    GIT_CEILING_DIRECTORIES: dirname(absolute(folder)),
  });
}

/** Each of `listed` is a commit's hash, and then its parent's if the clone has that. */
async function readPastCommits(folder: string, listed: string[]): Promise<ListedCommits> {
  const hashes = lines(listed.map((line) => line.replace(/ .*/, '')));
  // Unlike `log`, these two heed none of the user's settings, and no message or path can be taken for their syntax.
  const [objects, diffs] = await Promise.all([
    gitAsCommitted(folder, ['cat-file', '--batch', '--buffer'], hashes),
    gitAsCommitted(
      folder,
      ['diff-tree', '--stdin', '--always', '--root', '-r', '-z', '--no-renames'],
      hashes,
    ),
  ]);
  const [commits, changes] = [objectsIn(objects), changedFilesIn(String(diffs))];
  return new Map(
    listed.map((line) => {
      const [hash = '', ...parents] = line.split(' ');
      const commit = parseCommit(commits.get(hash) ?? Uint8Array.of());
      // A shallow clone's oldest commits have lost their parents, and would seem to add every file.
      const isWhole = parents.length === commit.parents.length;
      return [line, isWhole ? pastCommit(commit, changes.get(hash) ?? []) : undefined];
    }),
  );
}

/** By commit, without submodules. In the output, a commit's hash is followed by the modes and the path of each change. */
function changedFilesIn(diffs: string): Map<string, string[]> {
  const changes = new Map<string, string[]>();
  let paths: string[] = [];
  for (const [, hash, modes, path = ''] of diffs.matchAll(/(\w+)\0|:(\d+ \d+)[^\0]*\0([^\0]*)\0/g)) {
    if (hash) changes.set(hash, (paths = []));
    else if (modes?.split(' ').some((mode) => /^1[02]0/.test(mode))) paths.push(path);
  }
  return changes;
}

async function shallowNote(folder: string): Promise<string> {
  const isShallow =
    (await git(folder, ['rev-parse', '--is-shallow-repository'])).toString().trim() === 'true';
  return isShallow ? ' It is a shallow clone: run "git fetch --unshallow" in it.' : '';
}

async function listTree(folder: string, commit: string): Promise<{ path: string; hash: string }[]> {
  const tree = (await git(folder, ['ls-tree', '-r', '-z', '--full-tree', commit])).toString();
  return Array.from(tree.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g))
    .map(([, type, hash = '', path = '']) => ({ type, hash, path }))
    .filter(({ type, path }) => type === 'blob' && !isHidden(path));
}

/** Asked this way, git neither fetches nor fails on what a partial clone lacks. */
async function absentObjects(folder: string, commit: string): Promise<Set<string>> {
  const listing = await git(folder, [
    'rev-list',
    '--objects',
    '--quiet',
    '--no-walk',
    '--missing=print',
    commit,
  ]);
  return new Set(listing.toString().match(/(?<=^\?)\w+/gm));
}

/** An answer for each name, `undefined` where there is no such object. */
async function describeObjects(folder: string, names: string[]) {
  const output = await git(folder, ['cat-file', '--batch-check', '--buffer'], lines(names));
  return output
    .toString()
    .split('\n', names.length)
    .map((line) => {
      const [, hash, size] = /^([\da-f]+) \w+ (\d+)$/.exec(line) ?? [];
      return hash === undefined ? undefined : { hash, size: Number(size) };
    });
}

/** The output of `cat-file --batch`, by hash. Each object comes as a header line, its bytes, and a newline. */
function objectsIn(output: Buffer): Map<string, Uint8Array> {
  const objects = new Map<string, Uint8Array>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [hash = '', , size] = output.toString('utf8', at, start).split(' ');
    if (size === undefined) throw new Error(`git cannot read the object ${hash}. Run "git fsck".`);
    // A copy, so that a blob kept for later commits does not keep the whole output.
    objects.set(hash, new Uint8Array(output.subarray(start, start + Number(size))));
    at = start + Number(size) + 1;
  }
  return objects;
}

function lines(names: string[]): string {
  return names.map((name) => `${name}\n`).join('');
}
