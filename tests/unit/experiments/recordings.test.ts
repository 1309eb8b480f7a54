import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRecordedTrace } from '../../../src/cli/recorded.ts';
import { toJsonLines } from '../../../src/datasets/json-lines.ts';
import { parseTasks } from '../../../src/datasets/manifests.ts';
import { STARTER_ID } from '../../../src/datasets/starter.ts';
import { parseRecording, RECORDED_SAMPLE } from '../../../src/experiments/recordings/recording.ts';
import { RECORDINGS } from '../../../src/experiments/recordings/shipped.ts';
import { parseTraceLines, predictionLine } from '../../../src/experiments/result-lines.ts';
import { selectTasks } from '../../../src/experiments/select-tasks.ts';
import { explorerNamed } from '../../../src/explorers/index.ts';
import { TOOLS_VERSION } from '../../../src/explorers/tools/index.ts';
import { SCOUT_VERSION } from '../../../src/search/scout/weights.ts';
import { summarize } from '../../../src/trace/summary.ts';

const read = (path: string) => readFileSync(new URL(`../../../datasets/${path}`, import.meta.url), 'utf8');
const SAMPLE = selectTasks(parseTasks(read('starter/tasks.jsonl')), { sample: RECORDED_SAMPLE });

describe.each(RECORDINGS)('the recording $id', ({ id, explorer, model, datasetId, taskIds }) => {
  const text = read(`recorded/${id}/traces.jsonl`);
  const traces = parseTraceLines(text).map(({ value }) => value);

  test('is of the tools, scout and prompts of today, or else must be recorded again', () => {
    for (const { spec } of traces) {
      expect(spec.versions.tools).toBe(TOOLS_VERSION);
      if (spec.scout) expect(spec.scout.version).toBe(SCOUT_VERSION);
      const prompt = explorerNamed(spec.cascade?.strong ?? spec.explorer).preset?.prompt;
      if (spec.agent && 'id' in spec.agent.prompt) expect(spec.agent.prompt.id).toBe(prompt?.id);
    }
  });

  test('has a finished run of each shared task, as its manifest and its predictions say', () => {
    expect(datasetId).toBe(STARTER_ID);
    expect(traces.map(({ spec }) => spec.task.id)).toEqual(taskIds);
    expect(traces.map(({ spec }) => [spec.task.id, spec.snapshot])).toEqual(
      expect.arrayContaining(SAMPLE.map((task) => [task.instance_id, task.snapshot])),
    );
    for (const { spec, events } of traces) {
      expect([spec.explorer, spec.agent?.model]).toEqual([explorer, model]);
      expect(['answered', 'invalid', 'budget', 'timeout']).toContain(summarize(events).status);
    }
    expect(read(`recorded/${id}/predictions.jsonl`)).toBe(toJsonLines(traces.map(predictionLine)));
    expect(text).not.toContain('"endpoint":');
  });
});

test('a recorded run goes by its recording and its task', async () => {
  const spec = { explorer: 'scout', task: { id: 'axios-02' } };
  expect(await readRecordedTrace('scout/axios-02')).toMatchObject({ id: 'scout/axios-02', spec });
  expect(await readRecordedTrace('scout/no-such-task')).toBeUndefined();
});

test('a manifest that is newer, or damaged, is refused by name', () => {
  expect(() => parseRecording('next', { version: 2 })).toThrow(
    'next is of version 2, and needs a newer Dowser',
  );
  expect(() => parseRecording('torn', { version: 1 })).toThrow('torn cannot be read');
});
