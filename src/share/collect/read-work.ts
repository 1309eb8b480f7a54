import { haveSameTasks, idsAgree, idWithoutLabels, type Dataset } from '../../datasets/dataset.ts';
import { batchesIn, keepKnownTasks, type Batch } from '../../experiments/import/read-batches.ts';
import { RECORDINGS } from '../../experiments/recordings/shipped.ts';
import { formatCount } from '../../text/format.ts';
import { codeIn } from '../../explorers/scripts/script.ts';
import type { Trace } from '../../trace/trace.ts';
import { MAX_LINK_LENGTH } from '../link/address.ts';
import { findLink, fragmentOf } from '../link/fragment.ts';
import type { ResultsFile } from '../results-reader.ts';
import { claimedEvents } from '../run/claimed-events.ts';
import type { SharedRun } from '../run/shared-run.ts';
import type { SharedComparison } from '../shared-comparison.ts';
import { fingerprintOfShared, readToken, tokenOf, type Shared } from '../shared.ts';
import type { Origin, Submission } from './submission.ts';

/** A submission, before it is known whose it is. Each function here throws the reason why it has none. */
export type Work = Omit<Submission, keyof Origin | 'handIn'>;

const NOT_THEIR_OWN = "It holds only the recorded runs that come with Dowser, and none of the sender's.";

/** Nothing is fetched, so a link that only points to its results has none. */
export function workAt(address: string, dataset: Dataset): Work[] {
  const target = findLink(address);
  if (!target && address.includes('#/'))
    throw new Error(
      'It is the address of a screen, and holds no results. Ask for the link from Hand in or Share.',
    );
  if (!target) throw new Error('It is not a link that Dowser shared, or is cut off at its start.');
  if ('run' in target) throw new Error(NOT_THEIR_OWN);
  return workShared(readToken(target.token), dataset);
}

export function workShared(shared: Shared, dataset: Dataset): Work[] {
  if (shared.kind === 'file') throw new Error(`It points to ${shared.url}. Download that file, and add it.`);
  if (shared.kind !== 'run' && shared.kind !== 'comparison')
    throw new Error('It holds a set-up, and no results. Ask for the link from Hand in.');
  const token = tokenOf(shared);
  const cover = {
    signedAs: shared.sender,
    fingerprint: fingerprintOfShared(shared),
    fragment: token.length > MAX_LINK_LENGTH ? undefined : fragmentOf({ token }),
  };
  const works = shared.kind === 'run' ? workInRun(shared, dataset) : workInComparison(shared, dataset);
  return works.map((work) => ({ ...work, ...cover }));
}

export function workInFile(file: ResultsFile, dataset: Dataset): Work[] {
  if (file.kind !== 'traces' && file.kind !== 'predictions')
    throw new Error('It is a paired experiment, which has no place in this table. Import it on Pairs.');
  const leftOut = file.kind === 'traces' ? file.leftOut : [];
  if (file.kind === 'traces' && file.traces.length === 0)
    throw new Error(leftOut[0] ?? 'It holds no trajectory.');
  return workInBatches(batchesIn(file, dataset.tasks), dataset, leftOut);
}

function workInBatches(all: Batch[], dataset: Dataset, remarks: string[] = []): Work[] {
  const { batches, ignored } = keepKnownTasks(all, dataset);
  const issues = new Map(dataset.tasks.map((task) => [task.instance_id, task.problem_statement]));
  const hasOtherIssue = ({ spec: { task } }: Trace) => 'issue' in task && task.issue !== issues.get(task.id);
  return batches.map(({ name, runs }) => {
    const traces = runs.flatMap(({ trace }) => trace ?? []);
    const prompt = traces[0]?.spec.agent?.prompt;
    const reworded = traces.filter(hasOtherIssue).length;
    return {
      method: traces.length > 0 ? name : undefined,
      prompt: prompt && 'text' in prompt ? prompt.text : undefined,
      code: codeIn(traces[0]?.spec.config),
      predictions: runs.map(({ prediction }) => prediction),
      taskIds: [...new Set(runs.map(({ taskId }) => taskId))],
      startedAt: traces.map(({ startedAt }) => startedAt).sort()[0],
      remarks: [
        ignored > 0 && `Ignored ${formatCount(ignored, 'run')} of tasks that ${dataset.name} lacks.`,
        reworded > 0 && `The issue is not the dataset's in ${formatCount(reworded, 'run')}.`,
        ...remarks,
      ].filter((remark) => remark !== false),
    };
  });
}

function workInRun(run: SharedRun, dataset: Dataset): Work[] {
  const { spec, startedAt } = run;
  if (!dataset.tasks.some(({ instance_id }) => instance_id === spec.task.id))
    throw new Error(
      `It is a run on "${spec.task.id}" in ${spec.task.repo}, which is no task of ${dataset.name}.`,
    );
  const trace = { id: '', startedAt, spec, device: { runtime: '', cores: 0 }, events: claimedEvents(run) };
  return workInBatches(batchesIn({ traces: [{ place: 'It', value: trace }] }, dataset.tasks), dataset);
}

/** Any labels that it holds are the sender's, and are not looked at. */
function workInComparison({ sets, taskIds, dataset: sent }: SharedComparison, dataset: Dataset): Work[] {
  if (haveSameTasks(sent, dataset.id) && !idsAgree(idWithoutLabels(sent), dataset.id))
    throw new Error(
      `It is for another dataset, which has the tasks of ${dataset.name} with other issue texts.`,
    );
  const own = sets.filter(({ id }) => !RECORDINGS.some((recording) => recording.id === id));
  if (own.length === 0) throw new Error(NOT_THEIR_OWN);
  const begun = own.filter(({ predictions }) => predictions.length > 0);
  if (begun.length === 0) throw new Error('It holds no finished run.');

  return begun.flatMap(({ name, predictions, prompt, code }) => {
    const runs = predictions.map((prediction) => ({ taskId: prediction.instance_id, repeat: 0, prediction }));
    return workInBatches([{ name, runs }], dataset).map((work) => ({
      ...work,
      method: name,
      prompt,
      code,
      taskIds,
    }));
  });
}
