import { execFileSync } from 'node:child_process';
import { openAsBlob, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readGitHistory } from '../src/cli/git.ts';
import { CloneSource } from '../src/snapshot/clone.ts';
import { MAX_COMMITS, type History } from '../src/snapshot/history.ts';
import { djangoFolder, djangoSnapshot } from '../tests/support/django.ts';
import { makeOnce } from './corpus.ts';

const WORDS_PER_MESSAGE = 20;

export interface ReadHistory {
  history: History;
  /** As the terminal reads it. */
  gitMs: number;
  /** With the code that a tab uses, though in Node. */
  cloneMs: number;
}

export function seededGitDirectory(): string {
  const gitdir = `${djangoFolder()}-history.git`;
  makeOnce(gitdir, seedHistory);
  return gitdir;
}

export async function readSeededHistory(): Promise<ReadHistory> {
  const gitdir = seededGitDirectory();
  const files = new Map<string, Blob>();
  for (const entry of readdirSync(gitdir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(relative(gitdir, path).replaceAll(sep, '/'), await openAsBlob(path));
  }

  const start = performance.now();
  const history = await readGitHistory(gitdir);
  const between = performance.now();
  await new CloneSource(files).headHistory();
  return { history, gitMs: between - start, cloneMs: performance.now() - between };
}

/** Django's source distribution has no git, so this makes commits up: each changes a few files, and quotes one. */
function seedHistory(gitdir: string): void {
  const snapshot = djangoSnapshot();
  const paths = snapshot.files.map(({ path }) => path);
  const sources = paths.filter((path) => path.endsWith('.py') && snapshot.text(path));
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;

  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (at: number, message: string, changed: string[]) =>
    `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1.5e9 + at * 30_011} +0000\n${data(message)}` +
    changed.map((path) => `M 644 inline ${path}\n${data(String(at))}`).join('');
  const commits = Array.from({ length: MAX_COMMITS }, (_, at) => {
    const changed = Array.from({ length: 1 + below(5) }, () => sources[below(sources.length)] ?? '');
    const words = snapshot.text(changed[0] ?? '')?.match(/\w+/g) ?? [];
    const quote = words.slice(below(words.length || 1)).slice(0, WORDS_PER_MESSAGE);
    return commit(at + 1, `Fixed #${at} -- ${quote.join(' ')}`, changed);
  });

  const git = (args: string[], input?: string) => execFileSync('git', args, { input });
  git(['init', '--quiet', '--bare', '--initial-branch=main', gitdir]);
  git(['-C', gitdir, 'fast-import', '--quiet'], [commit(0, 'Start', paths), ...commits].join(''));
  // A clone's trees are deltas of later ones, and those of fast-import are not.
  git(['-C', gitdir, 'repack', '-a', '-d', '-f', '--quiet']);
}
