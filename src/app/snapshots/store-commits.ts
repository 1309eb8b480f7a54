import { snapshotName } from '../../datasets/task-groups.ts';
import type { Commit, CommitSource } from '../../snapshot/commit-source.ts';
import { checkReadable, LimitError } from '../../snapshot/limits.ts';
import { historyLeftOut } from '../../snapshot/own-code.ts';
import { recordedSnapshotId } from '../../store/commits.ts';
import { HeldBlobs } from '../../store/held-blobs.ts';
import { SnapshotDraft } from '../../store/snapshot-draft.ts';
import { isStorageError, loadListing } from '../../store/snapshots.ts';
import { messageOf } from '../../text/errors.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import { sum } from '../../text/sum.ts';
import type { JobControls } from '../job.svelte.ts';

/** A closed tab loses no more than this much of a download. */
const SAVE_EVERY_MS = 2000;

export interface Gathered {
  storedCount: number;
  /** The commits or files that were passed over. */
  problems: { subject: string; message: string }[];
}

/** Runs in the snapshots worker. A commit that cannot be had does not stop the rest. */
export async function storeCommits(
  source: CommitSource,
  commits: readonly Commit[],
  { signal, report }: JobControls,
): Promise<Gathered> {
  const held = new HeldBlobs();
  const gathered: Gathered = { storedCount: 0, problems: [] };
  for (const [at, commit] of commits.entries()) {
    const name = nameOf(commit);
    const place = `${name} (${formatNumber(at + 1)} of ${formatNumber(commits.length)})`;
    try {
      signal.throwIfAborted();
      report({ detail: place, fraction: at / commits.length });
      const draft = await draftOf(source, commit, held);
      const unavailable = await fill(draft, source, commit, signal, (read) => {
        const { length } = draft.lacking;
        const detail = `${place}: ${formatNumber(read)} of ${formatCount(length, 'new file')}`;
        report({ detail, fraction: (at + read / length) / commits.length });
      });
      const history = await source.history?.(commit).catch((error: unknown) => {
        if (source.isFatal(error)) throw error;
        gathered.problems.push({ subject: name, message: historyLeftOut(error) });
        return undefined;
      });
      await draft.finish(unavailable, history);
      gathered.storedCount++;
    } catch (error) {
      if (signal.aborted || source.isFatal(error) || isStorageError(error)) throw error;
      gathered.problems.push({ subject: name, message: messageOf(error) });
    }
  }
  return gathered;
}

/** The bytes that storing a commit would fetch. Its listing is kept, so that the download need not ask again. */
export async function bytesLacking(source: CommitSource, commit: Commit): Promise<number> {
  const draft = await draftOf(source, commit, new HeldBlobs());
  await draft.save();
  return sum(draft.lacking.map(({ size = 0 }) => size));
}

const nameOf = ({ repo, commit }: Commit) => snapshotName({ repo, base_commit: commit });

async function draftOf(source: CommitSource, commit: Commit, held: HeldBlobs): Promise<SnapshotDraft> {
  const files = (await earlierListing(commit)) ?? (await source.list(commit));
  return SnapshotDraft.begin({ name: nameOf(commit), files, commits: [commit] }, held);
}

/** A download that was stopped has listed its commit already. */
async function earlierListing(commit: Commit) {
  const id = await recordedSnapshotId(commit);
  return id === undefined ? undefined : loadListing(id);
}

/** Gives the hashes that the source lacks. Whatever has arrived is kept, even if the rest does not. */
async function fill(
  draft: SnapshotDraft,
  source: CommitSource,
  commit: Commit,
  signal: AbortSignal,
  onRead: (count: number) => void,
): Promise<Set<string>> {
  const unavailable = new Set<string>();
  const queue = draft.lacking.values();
  const errors: unknown[] = [];
  let read = 0;

  async function readQueued(): Promise<void> {
    for (const file of queue) {
      signal.throwIfAborted();
      if (errors.length > 0) return;
      const bytes = await source.read(commit, file);
      if (bytes) await draft.add(file.hash, bytes);
      else unavailable.add(file.hash);
      checkReadable(unavailable.size, draft.plan.files.length, 'clone');
      if (++read % 10 === 0) onRead(read);
    }
  }

  const fail = (error: unknown) => errors.push(error);
  const saving = setInterval(() => void draft.save().catch(fail), SAVE_EVERY_MS);
  await Promise.all(Array.from({ length: source.concurrency }, () => readQueued().catch(fail)));
  clearInterval(saving);

  if (errors.length > 0) {
    if (!(errors[0] instanceof LimitError)) await draft.save();
    throw errors[0];
  }
  return unavailable;
}
