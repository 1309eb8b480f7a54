import { EXPLORERS } from '../../explorers/index.ts';
import { parseRecording, recordedRunId, type Recording } from './recording.ts';

const manifests = import.meta.glob('../../../datasets/recorded/*/recording.json', {
  eager: true,
  import: 'default',
});

const rungOf = ({ explorer }: Recording) => EXPLORERS.findIndex(({ name }) => name === explorer);

/** In the order of the explorers. Their traces are read when wanted, by `store/recorded.ts` or `cli/recorded.ts`. */
export const RECORDINGS: readonly Recording[] = Object.entries(manifests)
  .map(([path, json]) => parseRecording(path.split('/').at(-2) ?? '', json))
  .sort((a, b) => rungOf(a) - rungOf(b) || a.recordedAt.localeCompare(b.recordedAt));

/** The recording that holds a run, or `undefined` for the id of any other run. */
export function recordingOfRun(runId: string): Recording | undefined {
  return RECORDINGS.find((recording) =>
    recording.taskIds.some((taskId) => recordedRunId(recording, taskId) === runId),
  );
}
