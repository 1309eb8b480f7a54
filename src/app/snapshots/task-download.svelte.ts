import { proxy } from 'comlink';
import { SELECTION } from '../../datasets/catalogue.ts';
import type { Commit } from '../../snapshot/commit-source.ts';
import { GITHUB, isGitHubRepo } from '../../snapshot/github/addresses.ts';
import { Job } from '../job.svelte.ts';
import type { SetTask } from '../task-sets.svelte.ts';
import { startSnapshotsWorker } from '../workers.ts';
import { gitHubToken } from './gathering.svelte.ts';

/** Getting one task's snapshot from GitHub. Its size is shown before any of its files is fetched. */
export class TaskDownload {
  readonly job = new Job<boolean>();
  /** At most this much. Files that the browser has for another task are not fetched again. */
  bytes = $state<number>();

  private constructor(private readonly commit: Commit) {}

  /** `undefined` if GitHub cannot have it. */
  static of({ row: { repo, base_commit: commit }, set }: SetTask): TaskDownload | undefined {
    if (commit === undefined || !isGitHubRepo(repo)) return undefined;
    const download = new TaskDownload({ repo, commit });
    if (set.dataset.name === SELECTION.name) download.bytes = SELECTION.repos?.[repo];
    return download;
  }

  /** Finds the size out, or if that is on show, downloads. Gives whether the snapshot is here. */
  async advance(): Promise<boolean> {
    const { commit, bytes } = this;
    const settings = { ...GITHUB, token: gitHubToken.value };
    const isStored = await this.job.start(({ signal, report }) =>
      startSnapshotsWorker().callOnce(signal, async (api) => {
        if (bytes === undefined) {
          report({ detail: 'Asking GitHub for the size' });
          this.bytes = await api.sizeOnGitHub(settings, commit);
          return false;
        }
        const onWait = proxy((detail: string) => report({ detail }));
        const { problems } = await api.fromGitHub(settings, [commit], proxy(report), onWait);
        if (problems[0]) throw new Error(problems[0].message);
        return true;
      }),
    );
    return isStored ?? false;
  }
}
