import type { Experiment, ExperimentSet } from '../experiments/experiment.ts';
import { unusedName } from '../experiments/method.ts';
import { newExperiment, type Design } from '../experiments/new-experiment.ts';
import { tasksOf, type Result } from '../experiments/results.ts';
import { whileIdle } from './claims.ts';
import { database } from './database.ts';
import { loadExperimentSets, saveExperiment } from './experiments.ts';
import { listResultSets, loadResults, RESULT_TABLES } from './results.ts';

const { experiments, resultSets } = database;

/** A saved explorer as it once was, with its results on one dataset. It is an ordinary experiment of one explorer. */
export interface Version {
  experiment: Experiment;
  set: ExperimentSet;
  results: Result[];
}

/** Oldest first. */
export async function loadVersions(datasetId: string, name: string): Promise<Version[]> {
  const own = await experiments
    .where({ datasetId })
    .and(({ versionOf }) => versionOf === name)
    .sortBy('createdAt');
  const versions = own.map(async (experiment) => {
    const [set] = await loadExperimentSets(experiment.id);
    return set ? [{ experiment, set, results: await loadResults(set.id) }] : [];
  });
  return (await Promise.all(versions)).flat();
}

/** Adds a design's tasks to the version that has its one setup, which is made if it is new. */
export async function planVersion(design: Design): Promise<{ id: string; hasNewTasks: boolean }> {
  const { name, dataset, tasks } = design;
  const { experiment, sets } = newExperiment(design, []);
  const versions = await loadVersions(dataset.id, name);
  const same = versions.find(({ set }) => set.fingerprint === sets[0]?.fingerprint);

  if (!same) {
    const taken = (await listResultSets(dataset.id)).map((set) => set.name);
    const number = Math.max(0, ...versions.map((version) => numberOf(version.experiment))) + 1;
    const numbered = design.setups[0]?.settings?.savedAs === undefined ? name : `${name} v${number}`;
    await saveExperiment(
      { ...experiment, name: numbered, versionOf: name },
      sets.map((set) => ({
        ...set,
        name: unusedName(
          set.name.replace(name, () => numbered),
          taken,
        ),
      })),
    );
    return { id: experiment.id, hasNewTasks: true };
  }

  const { id } = same.experiment;
  const planned = tasksOf(same.set, dataset.tasks);
  const taskIds = [...new Set([...planned, ...tasks].map(({ instance_id }) => instance_id))];
  const hasNewTasks = taskIds.length > planned.length;
  if (hasNewTasks) {
    await whileIdle([id], RESULT_TABLES, async () => {
      await resultSets.update(same.set.id, { taskIds });
      await experiments.update(id, { taskCount: taskIds.length });
    });
  }
  return { id, hasNewTasks };
}

export function numberOf({ name }: Experiment): number {
  return Number(/ v(\d+)$/.exec(name)?.[1] ?? 0);
}

/** They keep the names that they were made under. */
export async function moveVersions(from: string, to: string): Promise<void> {
  await experiments.filter(({ versionOf }) => versionOf === from).modify({ versionOf: to });
}
