import { expose } from 'comlink';
import type { JobControls } from '../src/app/job.svelte.ts';
import { storeArchives, type DatasetCommits } from '../src/app/snapshots/store-archives.ts';
import { bytesLacking, storeCommits } from '../src/app/snapshots/store-commits.ts';
import { storePack } from '../src/app/snapshots/store-pack.ts';
import type { GitFiles } from '../src/snapshot/clone.ts';
import type { Commit } from '../src/snapshot/commit-source.ts';
import { GitHubClient, type GitHubSettings } from '../src/snapshot/github/client.ts';
import { GitHubSource } from '../src/snapshot/github/source.ts';
import { storageProblem } from '../src/store/database.ts';
import { isStorageError } from '../src/store/snapshots.ts';

type Report = JobControls['report'];
type Access = Pick<GitHubSettings, 'apiUrl' | 'rawUrl' | 'token'>;

// Asked to stop and not simply ended, so that a download can keep what it has and an import can undo itself.
const cancelled = new AbortController();
const { signal } = cancelled;

function explained(error: unknown): never {
  throw isStorageError(error) ? new Error(storageProblem(error)) : error;
}

async function openClone(files: GitFiles) {
  // isomorphic-git expects Node's global.
  globalThis.Buffer = (await import('buffer')).Buffer;
  const { CloneSource } = await import('../src/snapshot/clone.ts');
  return new CloneSource(files);
}

const api = {
  cancel: () => cancelled.abort(),

  fromPack: (source: Blob | string, report: Report) => storePack(source, { signal, report }).catch(explained),

  fromArchives: (archives: File[], commits: DatasetCommits, report: Report) =>
    storeArchives(archives, commits, { signal, report }).catch(explained),

  async fromClone(files: GitFiles, commits: Commit[], report: Report) {
    return storeCommits(await openClone(files), commits, { signal, report }).catch(explained);
  },

  headHistory: async (files: GitFiles) => (await openClone(files)).headHistory(),

  sizeOnGitHub: (settings: Access, commit: Commit) =>
    bytesLacking(new GitHubSource(new GitHubClient({ ...settings, signal })), commit).catch(explained),

  fromGitHub(
    settings: Access,
    commits: Commit[],
    report: Report,
    onWait: (reason: string, until: Date) => void,
  ) {
    const client = new GitHubClient({
      ...settings,
      signal,
      onWait: ({ message, resetAt }) => onWait(message, resetAt),
    });
    return storeCommits(new GitHubSource(client), commits, { signal, report }).catch(explained);
  },
};
export type SnapshotsWorker = typeof api;

expose(api);
