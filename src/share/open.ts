import { recordedRunId } from '../experiments/recordings/recording.ts';
import { RECORDINGS } from '../experiments/recordings/shipped.ts';
import { decodeText } from '../text/decode.ts';
import type { Trace } from '../trace/trace.ts';
import { findLink, type LinkTarget } from './link/fragment.ts';
import { shareRun } from './run/shared-run.ts';
import { readSharedFile, readToken, type Shared } from './shared.ts';

/** What a link holds or names. */
export async function openTarget(
  target: LinkTarget,
  loadRecorded: (runId: string) => Promise<Trace | undefined>,
): Promise<Shared> {
  if ('token' in target) return readToken(target.token);
  const ids = RECORDINGS.flatMap((recording) =>
    recording.taskIds.map((task) => recordedRunId(recording, task)),
  );
  const id = ids.find((id) => target.run.startsWith(id));
  const trace = id === undefined ? undefined : await loadRecorded(id);
  if (trace) return shareRun(trace);
  throw new Error(
    `This site has no recorded run "${target.run.slice(0, 100)}". The link may be cut off, or be for another site.`,
  );
}

/** A file that Dowser shared, or one that a link was saved in. */
export function readReceived(bytes: Uint8Array): Shared | LinkTarget {
  const text = decodeText(bytes) ?? '';
  // An issue in a shared file may itself quote a link.
  return (text.trimStart().startsWith('{') ? undefined : findLink(text)) ?? readSharedFile(bytes);
}
