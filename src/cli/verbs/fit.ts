import type { Command } from 'commander';
import { dirname } from 'node:path';
import { snapshotKey } from '../../experiments/grid.ts';
import { exampleOf, sharingSnapshots, type Example } from '../../fitting/examples.ts';
import { fitScout, type Fit } from '../../fitting/fit.ts';
import { buildIndexedGraph } from '../../search/build-graph.ts';
import { Codebase } from '../../search/scout/codebase.ts';
import { messageOf } from '../../text/errors.ts';
import { formatCount } from '../../text/format.ts';
import { openDataset } from '../dataset.ts';
import { makeFolder, replaceFile } from '../files.ts';
import { nodeGraphHost } from '../graph-host.ts';
import { readGitDirs, snapshotForTask } from '../task-snapshots.ts';

export function addFit(program: Command): void {
  program
    .command('fit')
    .description("fit scout's weights, and cross-validate them by repository")
    .requiredOption('--dataset <dirs...>', 'folders with tasks.jsonl and labels.jsonl')
    .requiredOption('--out <file>', 'where to write the weights')
    .option('--git-dirs <file>', 'a JSON file that maps owner/name to a local git directory')
    .action(fit);
}

async function fit(options: { dataset: string[]; out: string; gitDirs?: string }): Promise<void> {
  const gitDirs = await readGitDirs(options.gitDirs);
  const datasets = await Promise.all(options.dataset.map(readDataset));
  await makeFolder(dirname(options.out));

  const examples: Example[] = [];
  const labelled = datasets.flat();
  let open: { key: string; codebase: Codebase } | undefined;
  for (const [at, { task, label }] of labelled.entries()) {
    try {
      if (open?.key !== snapshotKey(task)) {
        console.error(`${at + 1}/${labelled.length} ${task.instance_id}`);
        const snapshot = await snapshotForTask(task, gitDirs);
        const codebase = new Codebase(snapshot, await buildIndexedGraph(snapshot, nodeGraphHost()));
        open = { key: snapshotKey(task), codebase };
      }
      const example = exampleOf(open.codebase, task, label);
      if (example) examples.push(example);
    } catch (error) {
      console.error(`${task.instance_id} is left out: ${messageOf(error)}`);
    }
  }
  if (!examples.some(({ files }) => files.gold.includes(true)))
    throw new Error('There is nothing to fit on: no task has a changed file that its issue leads to.');

  const result = fitScout(examples);
  await replaceFile(options.out, `${JSON.stringify(result.weights, undefined, 2)}\n`);
  console.log(`Fitted on ${formatCount(examples.length, 'task')}; the weights are in ${options.out}`);
  console.log(report(result));
}

async function readDataset(folder: string) {
  const { tasks, labels } = await openDataset({ dataset: folder }, ['tasks', 'labels']);
  const byId = new Map(labels.map((label) => [label.instance_id, label]));
  return sharingSnapshots(tasks).flatMap((task) => {
    const label = byId.get(task.instance_id);
    return label ? { task, label } : [];
  });
}

function report({ trials }: Fit): string {
  if (trials.length === 0) return 'Cross-validation needs more than one repository.';
  const row = (name: string, cells: string[]) =>
    name.padEnd(32) + cells.map((cell) => cell.padStart(7)).join('');
  return [
    'Each task is ranked by weights that were fitted without its repository:',
    row('', ['Tasks', 'Hit@1', 'Hit@3', 'Hit@5']),
    ...trials.map(({ name, count, hits }) =>
      row(name, [String(count), ...hits.map((hit) => (100 * hit).toFixed(1))]),
    ),
  ].join('\n');
}
