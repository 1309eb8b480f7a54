import { recordedRunId } from '../../experiments/recordings/recording.ts';
import { RECORDINGS } from '../../experiments/recordings/shipped.ts';
import { loadRecordedResults } from '../../store/recorded.ts';
import { formatNumber } from '../../text/format.ts';

/** The recordings that a newcomer meets, cheapest first. */
export const SHOWN = [
  { id: 'bm25', name: 'Keyword search', how: 'Counts the words that each file shares with the report.' },
  { id: 'scout', name: 'Scout', how: 'Also weighs names, error messages, and which code uses which.' },
  { id: 'rerank-3b', name: 'A small AI model', how: 'Reads scout’s best files, and adds a second opinion.' },
] as const;

/** One explorer's recorded answer to one starter task. */
export interface Attempt {
  name: string;
  how: string;
  runId: string;
  files: string[];
  ms: number;
  usesModel: boolean;
}

export function attemptsOn(taskId: string): Promise<Attempt[]> {
  return Promise.all(
    SHOWN.map(async ({ id, name, how }) => {
      const recording = RECORDINGS.find((recording) => recording.id === id);
      const results = recording ? await loadRecordedResults(recording) : [];
      const result = results.find((result) => result.taskId === taskId);
      if (!result) throw new Error(`This copy of Dowser has no recording of ${id} on ${taskId}.`);
      const { predicted_files: files, agent_ms: ms = 0 } = result.prediction;
      const runId = recordedRunId({ id }, taskId);
      return { name, how, runId, files, ms, usesModel: recording?.model !== undefined };
    }),
  );
}

/** Of the first changed file, counting from 1. */
export function placeIn(files: readonly string[], changed: readonly string[]): number | undefined {
  return files.findIndex((path) => changed.includes(path)) + 1 || undefined;
}

export function describePlace(place: number | undefined): string {
  if (place === undefined) return 'Missed';
  return place === 1 ? 'Right first time' : `Right at guess ${place}`;
}

/** What the dearest explorer bought over the one before it, in a sentence. */
export function lessonOf(attempts: readonly Attempt[], changed: readonly string[]): string {
  const [scout, model] = attempts.slice(-2);
  if (!scout || !model) return '';
  const [before = Infinity, after = Infinity] = [scout, model].map(({ files }) => placeIn(files, changed));
  const times = formatNumber(Number((model.ms / scout.ms).toPrecision(2)));
  const price = `The model took ${times} times as long as scout`;
  if (after < before) {
    const from = before === Infinity ? 'nowhere' : `guess ${before}`;
    return `${price}, and moved the right file up from ${from} to guess ${after}.`;
  }
  if (after > before) return `${price}, and moved the right file down.`;
  return `${price}, and ${after === Infinity ? 'missed the file too' : 'did no better'}.`;
}
