import { join } from 'node:path';
import { parseRecordedTraces } from '../experiments/recordings/recording.ts';
import { recordingOfRun } from '../experiments/recordings/shipped.ts';
import type { Trace } from '../trace/trace.ts';
import { readAs, STARTER_FOLDER } from './files.ts';

export const RECORDED_FOLDER = join(STARTER_FOLDER, '..', 'recorded');

/** `undefined` if the id is not that of a recorded run. */
export async function readRecordedTrace(runId: string): Promise<Trace | undefined> {
  const recording = recordingOfRun(runId);
  if (!recording) return undefined;
  const file = join(RECORDED_FOLDER, recording.id, 'traces.jsonl');
  const traces = await readAs(file, (bytes) => parseRecordedTraces(recording, bytes));
  return traces.find(({ id }) => id === runId);
}
