import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseTraceLines } from '../../src/experiments/result-lines.ts';
import { atifOf } from '../../src/share/atif/export.ts';
import { foreignTrace } from '../../src/share/atif/foreign/trace.ts';
import { trajectorySchema } from '../../src/share/atif/trajectory.ts';
import { folderOf } from '../support/folders.ts';
import { call, foreignTrajectory } from '../support/foreign-trajectory.ts';
import { harborErrors } from '../support/harbor.ts';
import { kindsOfRun } from '../support/kinds-of-run.ts';

const RECORDED = new URL('../../datasets/recorded/', import.meta.url);

/** By name, the errors of those that Harbor refuses. */
function refused(trajectories: [name: string, trajectory: object][]): Record<string, string[]> {
  const files = trajectories.map(([, trajectory], at) => [`${at}.json`, JSON.stringify(trajectory)] as const);
  const folder = folderOf(Object.fromEntries(files));
  const errors = harborErrors(files.map(([name]) => join(folder, name)));
  expect(errors).toHaveLength(files.length);
  return Object.fromEntries(
    trajectories.flatMap(([name], at) => (errors[at]?.length ? [[name, errors[at]]] : [])),
  );
}

test("Harbor's validator accepts every kind of run, and refuses a broken one", async () => {
  const runs = await kindsOfRun();
  const theirs = foreignTrajectory('Fix it.', [call('Edit', { file_path: 'a.py' })]);
  runs.foreign = foreignTrace(trajectorySchema.parse(theirs), runs.shell!.spec);
  const sound = atifOf(runs.shell!);
  expect(
    refused([
      ...Object.entries(runs).map(([name, trace]): [string, object] => [name, atifOf(trace)]),
      ['what the tests of importing use', theirs],
      ['broken', { ...sound, steps: sound.steps.slice(1) }],
    ]),
  ).toEqual({ broken: [expect.stringContaining('sequential from 1')] });
});

test("Harbor's validator accepts every recorded run", () => {
  const trajectories = readdirSync(RECORDED, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      parseTraceLines(readFileSync(new URL(`${name}/traces.jsonl`, RECORDED))).map(
        ({ place, value }): [string, object] => [`${name}, ${place}`, atifOf(value)],
      ),
    );
  expect(trajectories.length).toBeGreaterThan(0);
  expect(refused(trajectories)).toEqual({});
});
