import * as z from 'zod';
import { modelSpecSchema } from '../../models/model.ts';
import { timeSchema } from '../../text/time.ts';
import { traceSchema, type Trace } from '../../trace/trace.ts';
import { parseTraceLines } from '../result-lines.ts';

export const RECORDING_VERSION = 1;

/** The starter tasks that every recording has at least. */
export const RECORDED_SAMPLE = { size: 12, seed: 1 };

/** An id names a folder, and stands in addresses as it is. */
export const RECORDING_ID = /^[a-z0-9][a-z0-9.-]*$/;

/** `recording.json`, which says what made the `traces.jsonl` and `predictions.jsonl` beside it. */
const manifestSchema = z.object({
  version: z.literal(RECORDING_VERSION),
  /** Such as "rerank · SmolLM3-3B". */
  name: z.string(),
  explorer: z.string(),
  model: modelSpecSchema.optional(),
  /** The program that ran the model, or else the explorer. */
  engine: z.string(),
  /** What that program ran on. */
  machine: z.string(),
  note: z.string().optional(),
  recordedAt: timeSchema,
  /** Where Dowser itself ran. */
  device: traceSchema.shape.device,
  datasetId: z.string(),
  taskIds: z.array(z.string()).min(1),
});
export type RecordingManifest = z.infer<typeof manifestSchema>;

/** One explorer's real runs on some starter tasks, which come with Dowser. */
export interface Recording extends RecordingManifest {
  id: string;
}

export function parseRecording(id: string, json: unknown): Recording {
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > RECORDING_VERSION)
    throw new Error(`The recording ${id} is of version ${version}, and needs a newer Dowser.`);
  const manifest = manifestSchema.safeParse(json);
  if (!manifest.success)
    throw new Error(`The recording ${id} cannot be read: ${z.prettifyError(manifest.error)}`);
  return { ...manifest.data, id };
}

/** Such as `scout/axios-01`. It stays the same when the run is recorded again. */
export function recordedRunId({ id }: Pick<Recording, 'id'>, taskId: string): string {
  return `${id}/${taskId}`;
}

/** Reads a recording's `traces.jsonl`, and gives each trace its lasting id. */
export function parseRecordedTraces(recording: Recording, source: Uint8Array | string): Trace[] {
  return parseTraceLines(source).map(({ value }) => ({
    ...value,
    id: recordedRunId(recording, value.spec.task.id),
  }));
}

/** What made it, in a sentence or two. */
export function provenanceOf({ model, engine, machine, note }: Recording): string {
  const subject = model ? `${model.name} on ${engine}` : engine;
  return [`Recorded with ${subject}; ${machine}.`, note].filter(Boolean).join(' ');
}

/** What must go with any figure that rests on these. */
export function noteOnRecordings(recordings: readonly Recording[]): string {
  const machines = new Set(recordings.map(({ machine }) => machine));
  return `Recorded runs are real, made once on ${[...machines].join('; ')}. Their times are only a rough guide.`;
}
