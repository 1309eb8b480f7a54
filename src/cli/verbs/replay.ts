import type { Command } from 'commander';
import { STARTER_ID, starterSnapshot } from '../../datasets/starter.ts';
import { codeIn } from '../../explorers/scripts/script.ts';
import { makeVariant } from '../../pairs/pair.ts';
import { SyntaxReader } from '../../pairs/syntax.ts';
import { scoreRanking } from '../../scoring/score.ts';
import { NewerVersionError } from '../../share/link/token.ts';
import { replay, type Replay } from '../../share/run/replay.ts';
import type { SharedRun } from '../../share/run/shared-run.ts';
import { caveatOn, describeReplay } from '../../share/run/wording.ts';
import { fingerprintOfShared } from '../../share/shared.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isScored } from '../../trace/events.ts';
import type { RunSpec } from '../../trace/spec.ts';
import { summarize } from '../../trace/summary.ts';
import type { Task } from '../../trace/task.ts';
import { openDataset } from '../dataset.ts';
import { hasCommit, isBareRepository } from '../git.ts';
import type { RepositoryOptions } from '../options.ts';
import { readRepository, readStarterSnapshot } from '../repository.ts';
import { readSharedRun } from '../shared-runs.ts';
import { loadWasm } from '../wasm-files.ts';
import { NodeWorkspace } from '../workspace.ts';

interface ReplayOptions extends Partial<RepositoryOptions> {
  json?: boolean;
  runCode?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description("run a shared run's tool calls again, and check their results")
    .argument('<link>', 'a link, a file that holds one or a shared run, or - for standard input')
    .option('--repo <path>', "a folder, a zip, a tarball or a git directory (default: a starter task's own)")
    .option('--commit <sha>', "the commit to read from a git directory (default: a bare one's is the run's)")
    .option('--run-code', "run the link's script in its sandbox, if it has one; otherwise it is only shown")
    .option('--json', 'print the result as JSON')
    .action(replayLink);
}

async function replayLink(link: string, options: ReplayOptions): Promise<void> {
  if (options.commit !== undefined && options.repo === undefined) throw new Error('--commit needs --repo.');
  let run: SharedRun;
  try {
    run = await readSharedRun(link);
  } catch (error) {
    const causes = [error, (error as Error).cause];
    const { message } = causes.find((cause) => cause instanceof NewerVersionError) ?? {};
    if (message === undefined) throw error;
    return console.log(
      options.json ? JSON.stringify({ verdict: 'other-version', files: [], message }) : message,
    );
  }

  const { id, dataset } = run.spec.task;
  const shipped = dataset === STARTER_ID ? await openDataset({ dataset: 'starter' }) : undefined;
  const starter = shipped?.tasks.find(({ instance_id }) => instance_id === id);
  const snapshot = await asVariant(await snapshotFor(run.spec, starter, options), run.spec);
  const outcome = await replayOn(run, starter, snapshot, options.runCode);
  const { headline, detail } = describeReplay(run, outcome, snapshot?.id);
  const { status, ranking, entities = [] } = summarize(outcome.events);
  const files = ranking.map(({ path }) => path);
  const label = shipped?.labels.find(({ instance_id }) => instance_id === id);
  const result = {
    verdict: outcome.verdict,
    step: outcome.verdict === 'differs' ? outcome.difference.step : undefined,
    files,
    entities: entities.map(({ id }) => id),
    status,
    metrics: label && isScored(status) ? scoreRanking(files, label.gold_files)?.metrics : undefined,
    fingerprint: fingerprintOfShared(run),
    message: `${headline}. ${detail}`,
  };

  const lines = [
    result.message,
    `Fingerprint ${result.fingerprint}, ${status}.`,
    ...files,
    ...result.entities,
  ];
  // Paths and names are the sender's, and a terminal obeys control characters.
  console.log(
    options.json ? JSON.stringify(result) : lines.map((line) => line.replace(/\p{Cc}/gu, '?')).join('\n'),
  );
  const code = options.runCode ? undefined : codeIn(run.spec.config);
  if (code !== undefined)
    console.error(`${code.replace(/[^\P{Cc}\n\t]/gu, '?')}\nTo run that, add --run-code.`);
  console.error(caveatOn(run));
}

async function replayOn(
  run: SharedRun,
  starter: Task | undefined,
  snapshot: Snapshot | undefined,
  runsCode?: boolean,
): Promise<Replay> {
  const { task } = run.spec;
  const issue = 'issue' in task ? task.issue : starter?.problem_statement;
  if (issue === undefined) return replay(run, { lacking: `There is no starter task "${task.id}".` });
  if (!snapshot) {
    const commit = 'commit' in task && task.commit ? ` at ${task.commit}` : '';
    return replay(run, { lacking: `It needs ${task.repo}${commit}; name that with --repo.` });
  }
  const workspace = new NodeWorkspace(snapshot);
  return replay(run, { issue, workspace, runsCode }).finally(() => workspace.close());
}

/** Never a clone or a fetch: a link starts no download. */
async function snapshotFor(
  { task, snapshot, variant }: RunSpec,
  starter: Task | undefined,
  { repo, commit }: ReplayOptions,
) {
  if (repo === undefined) {
    const packed = starterSnapshot(variant?.of ?? starter?.snapshot ?? snapshot);
    return packed && readStarterSnapshot(packed.id);
  }
  const own = 'commit' in task ? task.commit?.match(/^[\da-f]{7,64}$/i)?.[0] : undefined;
  const usesOwn = commit === undefined && own && isBareRepository(repo) && (await hasCommit(repo, own));
  return readRepository(repo, usesOwn ? own : commit);
}

async function asVariant(original: Snapshot | undefined, { snapshot, variant }: RunSpec) {
  if (!original || !variant || original.id === snapshot) return original;
  const tools = { reader: new SyntaxReader(loadWasm), open: () => Promise.resolve(original) };
  return (await makeVariant(variant, tools)).snapshot;
}
