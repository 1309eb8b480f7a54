// Recorded runs are files of the site. They are read like stored runs, and never written to the database.
import { parsePredictions } from '../datasets/predictions.ts';
import { parseRecordedTraces, recordedRunId, type Recording } from '../experiments/recordings/recording.ts';
import { recordingOfRun } from '../experiments/recordings/shipped.ts';
import type { Result } from '../experiments/results.ts';
import type { Trace } from '../trace/trace.ts';

const addresses = import.meta.glob<string>('../../datasets/recorded/*/*.jsonl', {
  eager: true,
  query: '?url&no-inline',
  import: 'default',
});

export class RecordingUnavailableError extends Error {}

function fetchPart({ id, name }: Recording, file: string): Promise<string> {
  return fetchRecorded(addresses[`../../datasets/recorded/${id}/${file}`] ?? file, name);
}

export async function fetchRecorded(address: string, name: string): Promise<string> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The site answered ${response.status}.`);
    return await response.text();
  } catch (cause) {
    throw new RecordingUnavailableError(
      `The recorded runs of ${name} could not be fetched. Check the connection, and reload the page.`,
      { cause },
    );
  }
}

export async function loadRecordedTraces(recording: Recording): Promise<Trace[]> {
  return parseRecordedTraces(recording, await fetchPart(recording, 'traces.jsonl'));
}

/** `undefined` if the id is not that of a recorded run. */
export async function loadRecordedTrace(runId: string): Promise<Trace | undefined> {
  const recording = recordingOfRun(runId);
  return recording && (await loadRecordedTraces(recording)).find(({ id }) => id === runId);
}

export async function loadRecordedResults(recording: Recording): Promise<Result[]> {
  return parsePredictions(await fetchPart(recording, 'predictions.jsonl')).map((prediction) => ({
    resultSetId: recording.id,
    taskId: prediction.instance_id,
    repeat: 0,
    prediction,
    runId: recordedRunId(recording, prediction.instance_id),
    device: recording.device,
  }));
}
