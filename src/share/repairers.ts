import type { Prediction } from '../datasets/predictions.ts';
import { setFailedAside } from '../scoring/failed-runs.ts';
import { viewFor, type GatedView } from '../scoring/gates.ts';
import { answerOf, counted } from '../scoring/score.ts';

/** One run, with the text that it was given. */
export interface HandedOn {
  prediction: Prediction;
  explorer?: string;
  issue?: string;
}

const HINTS = {
  soft: 'A search suggests that the fix is in one of these files, the likeliest first. It may be wrong.',
  hard: 'Change only these files:',
};

/** By name, the line that each repairer reads for a task. */
const ROWS = {
  /** For `--start_file`. Agentless stops at a file that it has not loaded: one that is not Python, or is a test. */
  agentless: (run: HandedOn, view: GatedView) => ({
    instance_id: run.prediction.instance_id,
    found_files: filesOf(run, view, (path) => path.endsWith('.py') && !/(^|\/)test/.test(path)),
  }),

  /** A row of a dataset, for `--subset`. The agent is given nothing but the problem's statement. */
  'mini-swe-agent'(run: HandedOn, view: GatedView) {
    const { instance_id } = run.prediction;
    if (run.issue === undefined)
      throw new Error(`${instance_id} is a starter task, which no repairer has tests for.`);
    const files = filesOf(run, view).map((path) => `- ${path}`);
    const hint = files.length > 0 ? ['', HINTS[view.gate ?? 'soft'], ...files] : [];
    return { instance_id, problem_statement: [run.issue.trimEnd(), ...hint].join('\n') };
  },
};
export type Repairer = keyof typeof ROWS;
export const REPAIRERS = Object.keys(ROWS) as Repairer[];

/** A row for the first run of each task that did not fail. */
export function rowsFor(repairer: Repairer, runs: readonly HandedOn[], view: GatedView): object[] {
  const finished = new Set(setFailedAside(runs.map(({ prediction }) => prediction)).finished);
  const done = new Set<string>();
  return runs
    .filter(
      ({ prediction }) =>
        finished.has(prediction) && !done.has(prediction.instance_id) && done.add(prediction.instance_id),
    )
    .map((run) => ROWS[repairer](run, view));
}

/** Those that Compare scores under the same gate, unless `top` says how many. */
function filesOf(run: HandedOn, view: GatedView, canTake: (path: string) => boolean = () => true): string[] {
  const { prediction } = run;
  const files = counted(answerOf(prediction, 'file'), view);
  return files
    .filter((path) => canTake(path) && !prediction.missing_files?.includes(path))
    .slice(0, view.top ?? viewFor(run, view, prediction).top);
}
