import type { Command } from 'commander';
import { statSync } from 'node:fs';
import { decisionInWords } from '../../explorers/escalation.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import type { RunEvent } from '../../trace/events.ts';
import type { RunSpec } from '../../trace/spec.ts';
import { concessionsIn } from '../../trace/summary.ts';
import { issueProblem } from '../../trace/task.ts';
import { readText } from '../files.ts';
import { attempt } from '../folder/pick.ts';
import { issueMeantBy } from '../github.ts';
import { locateOnce } from '../locate.ts';
import { plainRanking } from '../located-text.ts';
import {
  addExplorerOptions,
  addRepositoryOptions,
  chooseExplorer,
  pathOption,
  programOption,
  type ExplorerOptions,
  type RepositoryOptions,
} from '../options.ts';

interface LocateFlags extends RepositoryOptions, ExplorerOptions {
  issue?: string;
  path?: string[];
  json?: boolean;
}

export function addLocate(program: Command): void {
  const verb = addRepositoryOptions(program.command('locate'))
    .description('rank the files that the fix for an issue will touch')
    .argument('[issue...]', 'its text, or its address on GitHub')
    .option('--issue <file>', 'a file that holds its text, or - for standard input')
    .addOption(pathOption())
    .option('--json', 'print the result as JSON')
    .addOption(programOption().conflicts('explorer'));
  addExplorerOptions(verb).action(locate);
}

async function locate(words: string[], options: LocateFlags): Promise<void> {
  const choice = await chooseExplorer(options);
  const issue = await issueFrom(words, options.issue);
  const problem = issueProblem(issue);
  if (problem) throw new Error(options.issue === undefined ? problem : `${options.issue}: ${problem}`);

  const events: RunEvent[] = [];
  function onEvent(event: RunEvent, spec: RunSpec): void {
    events.push(event);
    showProgress(event, spec);
  }
  const result = await locateOnce({ ...options, issue, paths: options.path, onEvent }, choice);
  const { status, message, files, entities, cost } = result;
  for (const concession of concessionsIn(events)) console.error(concession);
  if (cost.reasoningTokens && cost.outputTokens) {
    console.error(
      `Reasoning took ${formatNumber(cost.reasoningTokens)} of ${formatCount(cost.outputTokens, 'output token')}.`,
    );
  }
  if (options.json) console.log(JSON.stringify(result));
  else if (process.stdout.isTTY && files.length > 0) console.log(plainRanking(result));
  else for (const line of [...files, ...entities]) console.log(line);

  // In JSON, an explorer's finding nothing is a result like any other.
  if (status === 'failed' || status === 'crashed' || (status !== 'answered' && !options.json))
    throw new Error(message ?? status);
}

function issueFrom(words: string[], file?: string): Promise<string> {
  if (words.length > 0 && file !== undefined)
    throw new Error('Give the issue as text or with --issue, not both.');
  if (file !== undefined) return readText(file, 'issue');
  if (words.length === 0)
    throw new Error('Give the issue: its text in quotes, its address on GitHub, or --issue FILE.');
  const text = words.join(' ');
  if (text === '-' || attempt(() => statSync(text))?.isFile())
    throw new Error(`To read the issue from ${text}, write --issue ${text}.`);
  return issueMeantBy(text);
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
