import type { Command } from 'commander';
import { appendFile } from 'node:fs/promises';
import * as z from 'zod';
import { scout } from '../../explorers/scout.ts';
import { fileLink, isGitHubRepo } from '../../snapshot/github/addresses.ts';
import { gitHubIssueSchema, textOf } from '../../snapshot/github/issues.ts';
import { parseJson } from '../../text/json.ts';
import { atPath, readAs } from '../files.ts';
import { gitHubClient } from '../github.ts';
import { locateOnce, type LocatedFile } from '../locate.ts';
import { markdownRanking } from '../located-text.ts';
import { pathOption } from '../options.ts';

const LISTED = 5;

const workflowSchema = z.object({
  GITHUB_EVENT_PATH: z.string(),
  GITHUB_STEP_SUMMARY: z.string(),
  GITHUB_REPOSITORY: z.string().refine(isGitHubRepo),
  GITHUB_SHA: z.string(),
  GITHUB_SERVER_URL: z.string().optional(),
});

export function addTriage(program: Command): void {
  program
    .command('triage')
    .description("in a GitHub workflow, rank the files for the issue that started it, in the job's summary")
    .option('--comment', 'also post the ranking on the issue')
    .addOption(pathOption())
    .action(triage);
}

/** The issue comes from the event's file, so it passes through no shell. Nor is it printed, since a log can hold commands. */
async function triage({ comment, path: paths }: { comment?: boolean; path?: string[] }): Promise<void> {
  const workflow = workflowSchema.safeParse(process.env).data;
  if (!workflow) throw new Error('This is for a GitHub workflow. Elsewhere, use "dowser locate".');
  const { GITHUB_REPOSITORY: repo, GITHUB_SHA: commit, GITHUB_STEP_SUMMARY: summary } = workflow;
  const event = await readAs(workflow.GITHUB_EVENT_PATH, (bytes) =>
    parseJson(new TextDecoder().decode(bytes)),
  );
  const issue = z.object({ issue: gitHubIssueSchema }).safeParse(event).data?.issue;
  if (!issue) throw new Error('No issue started this workflow. Run it "on: issues".');

  const located = await locateOnce(
    { repo: '.', issue: textOf(issue), paths },
    { explorer: scout, settings: {} },
  );
  if (located.status === 'failed' || located.status === 'crashed') throw new Error(located.message);
  const linkTo = ({ path, line, endLine }: LocatedFile) =>
    fileLink(
      { repo, commit },
      path,
      line && endLine ? { start: line, end: endLine } : undefined,
      workflow.GITHUB_SERVER_URL,
    );
  const body = [
    '### Where the fix may go',
    located.message ?? markdownRanking({ ...located, ranking: located.ranking.slice(0, LISTED) }, linkTo),
    "Dowser's guess, from the issue's text. A percentage is the chance that the fix changes that file.",
  ].join('\n\n');

  await atPath(summary, () => appendFile(summary, `${body}\n`));
  // Nobody wants to be told that there is nothing to tell.
  if (comment && located.ranking.length > 0)
    await gitHubClient().post(`/repos/${repo}/issues/${issue.number}/comments`, { body });
}
