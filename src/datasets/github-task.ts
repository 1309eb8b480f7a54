import * as z from 'zod';
import { placeOf } from '../search/scout/roles.ts';
import type { GitHubClient } from '../snapshot/github/client.ts';
import { GitHubError } from '../snapshot/github/errors.ts';
import { readIssue, textOf, type GitHubIssue } from '../snapshot/github/issues.ts';
import type { Task } from '../trace/task.ts';
import { datasetIdOf, type Dataset } from './dataset.ts';
import { MAX_KEPT_PATCH } from './import.ts';
import type { Label } from './manifests.ts';
import { issuesClosedBy } from './mining/messages.ts';

/** GitHub lists no more of a comparison's files. */
const MAX_FILES = 300;

const commitSchema = z.object({ sha: z.string().regex(/^[\da-f]{40}$/) });
const pullSchema = z.object({ base: commitSchema, head: commitSchema });
const fileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  patch: z.string().optional(),
});
const comparisonSchema = z.object({
  merge_base_commit: commitSchema,
  files: z.array(fileSchema).default([]),
});

interface Found extends Pick<Task, 'problem_statement' | 'text_from'>, Pick<Dataset, 'caveat'> {
  base_commit: string;
  label?: Omit<Label, 'instance_id'>;
}

/** An issue as a dataset of one task, at `commit` if that is given. A merged pull request has a label too. */
export async function datasetOnGitHub(
  client: GitHubClient,
  repo: string,
  number: number,
  commit?: string,
): Promise<Dataset> {
  const issue = await readIssue(client, repo, number);
  const { label, caveat, ...found }: Found = issue.pull_request?.merged_at
    ? await fixIn(client, repo, issue)
    : { problem_statement: textOf(issue), base_commit: commit ?? (await commitFor(client, repo, issue)) };
  const instance_id = `${repo.replace('/', '__')}-${number}`;
  const tasks = [{ instance_id, repo, ...found, github_number: number }];
  const labels = label ? [{ instance_id, repo, ...label }] : [];
  return {
    id: datasetIdOf({ tasks, labels }),
    name: `${repo}#${number}`,
    tasks,
    labels,
    excluded: [],
    caveat,
  };
}

/** Today's code may hold the fix of a closed issue, so that gets the code of the day when it was opened. */
async function commitFor(
  client: GitHubClient,
  repo: string,
  { state, created_at }: GitHubIssue,
): Promise<string> {
  const query = new URLSearchParams({
    per_page: '1',
    ...(state === 'closed' && created_at && { until: created_at }),
  });
  const [latest] = await client.json(`/repos/${repo}/commits?${query.toString()}`, z.array(commitSchema));
  if (!latest) throw new Error(`${repo} has no commit from before this issue.`);
  return latest.sha;
}

async function fixIn(client: GitHubClient, repo: string, pull: GitHubIssue): Promise<Found> {
  const { base, head } = await client.json(`/repos/${repo}/pulls/${pull.number}`, pullSchema);
  const comparison = `/repos/${repo}/compare/${base.sha}...${head.sha}?per_page=1`;
  const { merge_base_commit: start, files } = await client.json(comparison, comparisonSchema);
  if (files.length >= MAX_FILES)
    throw new Error(`This pull request changes ${MAX_FILES} files or more, too many to score.`);

  const oldPath = ({ previous_filename, filename }: z.infer<typeof fileSchema>) =>
    previous_filename ?? filename;
  // A new file is not there to be found, and a test is not the fix.
  const fixed = files.filter(
    (file) => !['added', 'copied'].includes(file.status) && placeOf(oldPath(file), undefined) !== 'test',
  );
  if (fixed.length === 0)
    throw new Error('This pull request changes only tests and new files, so there is no file to find.');
  const patch = fixed
    .map((file) => `--- a/${oldPath(file)}\n+++ b/${file.filename}\n${file.patch ?? ''}\n`)
    .join('');

  const issue = await issueClosedBy(client, repo, pull);
  return {
    problem_statement: textOf(issue ?? pull),
    text_from: issue ? undefined : 'commit',
    base_commit: start.sha,
    caveat: issue
      ? `The text is that of issue ${issue.number}, which the pull request closed.`
      : "The text is the pull request's own. It was written after the fix, and so leaks it.",
    label: {
      gold_files: fixed.map(oldPath),
      fix: `https://github.com/${repo}/pull/${pull.number}/files`,
      patch: patch.length <= MAX_KEPT_PATCH ? patch : undefined,
    },
  };
}

/** The first that it names, unless that is gone or is a pull request. */
async function issueClosedBy(
  client: GitHubClient,
  repo: string,
  pull: GitHubIssue,
): Promise<GitHubIssue | undefined> {
  const [number] = issuesClosedBy(textOf(pull), repo);
  if (number === undefined) return undefined;
  try {
    const issue = await readIssue(client, repo, number);
    return issue.pull_request ? undefined : issue;
  } catch (error) {
    if (error instanceof GitHubError && (error.status === 404 || error.status === 410)) return undefined;
    throw error;
  }
}
