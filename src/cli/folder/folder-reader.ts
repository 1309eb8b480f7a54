import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { jsonPart } from '../../graph/build/parts.ts';
import { NO_RECORDS, RecordCache } from '../../graph/build/record-cache.ts';
import { noFiles } from '../../snapshot/folder.ts';
import { historyWithin, type History, type PastCommit } from '../../snapshot/history.ts';
import { checkReadable } from '../../snapshot/limits.ts';
import { historyLeftOut, type OwnCode } from '../../snapshot/own-code.ts';
import { isHidden } from '../../snapshot/paths.ts';
import { Snapshot } from '../../snapshot/snapshot.ts';
import { historyIn, isCheckout, listCommits, type ListedCommits } from '../git.ts';
import { FolderFiles, type SeenFile } from './folder-files.ts';
import { checkoutAround, pickOnDisk } from './pick.ts';

/** Raise this after a change to what is noted of a file or of a commit, or to what counts as secret. */
const RECORD_VERSION = 1;

/** Reads a folder as often as it is asked to, and each time only the files and commits that are new. */
export class FolderReader {
  readonly #top: string;
  readonly #from: string;
  readonly #records: RecordCache;
  readonly #recordName: string;
  #files: FolderFiles | undefined;
  #commits: ListedCommits = new Map();

  /** `folder` is a real path. With a store, what was read is remembered from one process to the next. */
  constructor(
    private readonly folder: string,
    store = NO_RECORDS,
  ) {
    this.#top = checkoutAround(folder) ?? folder;
    this.#from = this.#top === folder ? '' : `${relative(this.#top, folder).replaceAll(sep, '/')}/`;
    this.#records = new RecordCache(store);
    this.#recordName = `folder-${RECORD_VERSION}-${createHash('sha256').update(folder).digest('hex')}`;
  }

  async read(): Promise<OwnCode> {
    const names = readdirSync(this.folder);
    if (names.includes('.git') && names.every(isHidden))
      throw new Error('Nothing is checked out here. Run "git checkout", or name a commit with --commit.');

    const onDisk = (this.#files ??= await this.#recall());
    // First, so that git works while the folder is walked.
    const readingHistory = this.#readHistory();
    const { files: picked, ...leftOut } = await pickOnDisk(this.#top, this.#from);
    const { files, blobs } = onDisk.list(picked);
    if (files.length === 0) throw noFiles('folder', leftOut);
    const { history, historyNote, hasNews } = await readingHistory;

    const snapshot = new Snapshot(files, blobs, history);
    checkReadable(snapshot.unreadable.length, files.length, 'folder');
    if (onDisk.hasNews || hasNews) {
      await this.#records.write(this.#recordName, () => [
        jsonPart([...onDisk.seen.values()]),
        jsonPart([...this.#commits]),
      ]);
    }
    return { snapshot, ...leftOut, historyNote };
  }

  /** Code whose history cannot be read is still of use, so that is only noted. */
  async #readHistory(): Promise<{ history?: History; historyNote?: string; hasNews?: boolean }> {
    if (!isCheckout(this.#top)) return {};
    try {
      const held = this.#commits;
      this.#commits = await listCommits(this.#top, 'HEAD', held);
      const whole = historyIn(this.#commits);
      return {
        history: this.#from ? historyWithin(whole, this.#from.normalize()) : whole,
        hasNews: [...this.#commits.keys()].some((line) => !held.has(line)),
      };
    } catch (error) {
      return { historyNote: historyLeftOut(error) };
    }
  }

  async #recall(): Promise<FolderFiles> {
    const { seen = [], commits = [] } =
      (await this.#records.read(this.#recordName, (parts) => ({
        seen: parts.json() as SeenFile[],
        commits: parts.json() as [string, PastCommit | null][],
      }))) ?? {};
    this.#commits = new Map(commits.map(([line, commit]) => [line, commit ?? undefined]));
    return new FolderFiles(this.#top, new Map(seen.map((file) => [file.path, file])));
  }
}
