import type { Command } from 'commander';
import { decisionInWords } from '../../explorers/escalation.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import type { RunEvent } from '../../trace/events.ts';
import type { RunSpec } from '../../trace/spec.ts';
import { concessionsIn } from '../../trace/summary.ts';
import { issueProblem } from '../../trace/task.ts';
import { readText } from '../files.ts';
import { exploreRepository, locatedIn } from '../locate.ts';
import {
  addExplorerOptions,
  addRepositoryOptions,
  chooseExplorer,
  programOption,
  type ExplorerOptions,
  type RepositoryOptions,
} from '../options.ts';

interface LocateFlags extends RepositoryOptions, ExplorerOptions {
  issue: string;
  json?: boolean;
}

export function addLocate(program: Command): void {
  const verb = addRepositoryOptions(program.command('locate'))
    .description('rank the files that the fix for an issue will touch')
    .requiredOption('--issue <file>', 'the text of the issue, or - for standard input')
    .option('--json', 'print the result as JSON')
    .addOption(programOption().conflicts('explorer'));
  addExplorerOptions(verb).action(locate);
}

async function locate(options: LocateFlags): Promise<void> {
  const choice = await chooseExplorer(options);
  const issue = await readText(options.issue, 'issue');
  const problem = issueProblem(issue);
  if (problem) throw new Error(`${options.issue}: ${problem}`);

  const trace = await exploreRepository({ ...options, issue }, choice, showProgress);
  const result = locatedIn(trace);
  const { status, message, files, entities, cost } = result;
  for (const concession of concessionsIn(trace.events)) console.error(concession);
  if (cost.reasoningTokens && cost.outputTokens) {
    console.error(
      `Reasoning took ${formatNumber(cost.reasoningTokens)} of ${formatCount(cost.outputTokens, 'output token')}.`,
    );
  }
  if (options.json) console.log(JSON.stringify(result));
  else for (const line of [...files, ...entities]) console.log(line);

  // In JSON, an explorer's finding nothing is a result like any other.
  if (status === 'failed' || status === 'crashed' || (status !== 'answered' && !options.json))
    throw new Error(message ?? status);
}

function showProgress(event: RunEvent, { cascade }: RunSpec): void {
  if (event.type === 'escalation' && cascade) console.error(decisionInWords(event, cascade));
  if (event.type === 'note') console.error(event.text);
  if (event.type === 'tool') console.error(`${event.tool} ${JSON.stringify(event.input)}`);
  if (event.type !== 'answer') return;
  for (const { path, repairedFrom, missing } of event.ranking) {
    if (repairedFrom) console.error(`Repaired ${JSON.stringify(repairedFrom)} to ${path}`);
    if (missing) console.error(`There is no file ${JSON.stringify(path)}`);
  }
}
