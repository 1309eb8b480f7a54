import type { Label } from '../../datasets/manifests.ts';
import type { Lookups } from '../../explorers/workspace.ts';
import { compare, type CompareOptions } from '../../scoring/compare.ts';
import type { Comparison } from '../../scoring/comparison.ts';
import { MAX_LINK_LENGTH } from '../../share/link/address.ts';
import { fragmentOf, type LinkTarget } from '../../share/link/fragment.ts';
import { MAX_UNPACKED_BYTES } from '../../share/link/token.ts';
import { openTarget, readReceived } from '../../share/open.ts';
import { replay, type Stage } from '../../share/run/replay.ts';
import type { SharedRun } from '../../share/run/shared-run.ts';
import type { SharedComparison } from '../../share/shared-comparison.ts';
import type { SharedFile } from '../../share/shared-file.ts';
import { fileOf, fingerprintOfShared, readSharedFile, tokenOf, type Shared } from '../../share/shared.ts';
import type { ExecResult } from '../../shell/sandbox.ts';
import { untilAborted } from '../../shell/until-aborted.ts';
import { loadRecordedTrace } from '../../store/recorded.ts';
import { joinBytes } from '../../text/bytes.ts';
import { formatBytes } from '../../text/format.ts';
import type { JobControls } from '../job.svelte.ts';
import { tabScripts } from '../tab-scripts.ts';
import type { Received } from './received.ts';

/** A workspace as it can be reached from another thread, where a signal cannot go. */
export interface RemoteWorkspace {
  lookups: Lookups;
  openSandbox: () => Promise<void>;
  exec: (command: string) => Promise<ExecResult>;
}

const received = (shared: Shared): Received => ({ shared, fingerprint: fingerprintOfShared(shared) });

/** Lives in a worker: whatever a link holds, it cannot keep the page busy. */
export const shareWork = {
  /** `fragment` is absent if it is too big for a link. */
  pack(shared: Shared) {
    const token = tokenOf(shared);
    return {
      fragment: token.length > MAX_LINK_LENGTH ? undefined : fragmentOf({ token }),
      file: new Blob([fileOf(shared), '\n'], { type: 'application/json' }),
      fingerprint: fingerprintOfShared(shared),
    };
  },

  async open(source: LinkTarget | Blob): Promise<Received> {
    const found =
      source instanceof Blob
        ? readReceived(new Uint8Array(await source.slice(0, MAX_UNPACKED_BYTES + 1).arrayBuffer()))
        : source;
    return received('kind' in found ? found : await openTarget(found, loadRecordedTrace));
  },

  async fetch({ url, fingerprint }: SharedFile, report: JobControls['report']): Promise<Received> {
    const onProgress = (bytes: number) => report({ detail: formatBytes(bytes) });
    const fetched = received(readSharedFile(await fetchSharedFile(url, onProgress)));
    if (fetched.fingerprint === fingerprint) return fetched;
    throw new Error(
      `This is not the file that the link was made for: its fingerprint is ${fetched.fingerprint}, and the link's is ${fingerprint}.`,
    );
  },

  claim: (run: SharedRun, lacking: string) => replay(run, { lacking }),

  replay(
    run: SharedRun,
    given: Pick<Stage, 'issue' | 'runsCode'>,
    remote: RemoteWorkspace,
    report: JobControls['report'],
  ) {
    const onProgress = (fraction: number) => report({ fraction });
    const sandbox = {
      open: () => remote.openSandbox(),
      async exec(command: string, signal?: AbortSignal) {
        signal?.throwIfAborted();
        return untilAborted(remote.exec(command), signal);
      },
    };
    return replay(run, {
      ...given,
      workspace: { lookups: remote.lookups, sandbox, scripts: tabScripts },
      onProgress,
    });
  },

  compare: (
    shared: SharedComparison,
    labels: Label[],
    options: CompareOptions,
    report: JobControls['report'],
  ) => scoreComparison(shared, labels, { ...options, onProgress: (fraction) => report({ fraction }) }),
};

/** Stops just past the limit, since the address is a stranger's and its file may never end. */
async function fetchSharedFile(url: string, onProgress: (bytes: number) => void): Promise<Uint8Array> {
  const { host } = new URL(url);
  const response = await fetch(url, { credentials: 'omit', referrerPolicy: 'no-referrer' }).catch(() => {
    throw new Error(
      `${host} could not be reached, or does not let other sites read its files. Download the file yourself, and open it here.`,
    );
  });
  if (!response.ok) throw new Error(`${host} did not give the file (HTTP ${response.status}).`);

  const reader = response.body?.getReader();
  const pieces: Uint8Array[] = [];
  for (let size = 0; reader && size <= MAX_UNPACKED_BYTES;) {
    const { done, value } = await reader.read();
    if (done) break;
    pieces.push(value);
    onProgress((size += value.length));
  }
  await reader?.cancel();
  return joinBytes(pieces);
}

/** Scores a shared comparison afresh. Of `labels`, those of its tasks count. */
function scoreComparison(
  { sets, taskIds, choices, prices }: SharedComparison,
  labels: readonly Label[],
  options: CompareOptions,
): Comparison {
  const wanted = new Set(taskIds);
  const own = labels.filter(({ instance_id }) => wanted.has(instance_id));
  if (own.length === 0) throw new Error('None of its tasks has a label here, so nothing can be scored.');
  const reference = sets.find(({ id }) => id === choices.reference) ?? sets[0];
  return compare(own, sets, reference?.id ?? '', { prices, ...options });
}
