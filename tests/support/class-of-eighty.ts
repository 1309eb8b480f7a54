import { readFileSync } from 'node:fs';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { parseLabels } from '../../src/datasets/manifests.ts';
import { parseTraceLines } from '../../src/experiments/result-lines.ts';
import { fragmentOf } from '../../src/share/link/fragment.ts';
import type { SharedComparison } from '../../src/share/shared-comparison.ts';
import { fileOf, tokenOf, type Shared } from '../../src/share/shared.ts';
import { madeUpPredictions } from './made-up-results.ts';

export const SET_TASKS = parseLabels(readFileSync('datasets/starter/labels.jsonl')).slice(0, 10);
export const BM25_TRACES = parseTraceLines(readFileSync('datasets/recorded/bm25/traces.jsonl')).map(
  ({ value }) => value,
);

export const linkTo = (shared: Shared) =>
  `https://example.org/dowser/${fragmentOf({ token: tokenOf(shared) })}`;

/** Student 17 has the right file first in 17 % 11 = 6 of the ten tasks. */
export function predictionsOf(student: number) {
  return madeUpPredictions(
    SET_TASKS,
    (task) => (task < student % 11 ? 1 : 9),
    (task) => ({ status: 'answered', agent_ms: 1000 + 100 * student + task }),
  );
}

export function handInOf(student: number, sender?: string): SharedComparison {
  return {
    kind: 'comparison',
    sender,
    title: 'Starter',
    dataset: 'starter@1',
    choices: {},
    taskIds: SET_TASKS.map(({ instance_id }) => instance_id),
    sets: [{ id: `set-${student}`, name: 'shell', predictions: predictionsOf(student) }],
  };
}

/** 60 files and 20 lines. Of those, 74 are sound, and six are damaged or repeated. */
export function classOfEighty(): { files: Record<string, string>; list: string } {
  const files: Record<string, string> = {};
  for (let student = 1; student <= 56; student++) {
    if (student % 2 === 0) files[`s${student}/predictions.jsonl`] = toJsonLines(predictionsOf(student));
    else files[`upload-${student}.json`] = fileOf(handInOf(student, `s${student}`));
  }
  files['upload-1 (1).json'] = fileOf(handInOf(1, 's1'));
  files['s75.dowser.json'] = fileOf(handInOf(75)).slice(0, -40);
  files['s76/predictions.jsonl'] = toJsonLines(predictionsOf(76)).slice(0, -40);
  files['s77.jsonl'] = '';

  const lines = Array.from({ length: 18 }, (_, at) => `s${57 + at}\t${linkTo(handInOf(57 + at))}`);
  lines.push(`s78\t${linkTo(handInOf(78)).slice(0, -40)}`, `s3\t${linkTo(handInOf(3, 's3'))}`);
  return { files, list: lines.join('\n') };
}
