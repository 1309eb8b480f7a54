import * as z from 'zod';
import type { GitHubClient } from './client.ts';

const ISSUES_A_PAGE = 30;

/** As the API and a workflow's event both give it. */
export const gitHubIssueSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string().optional(),
  created_at: z.string().optional(),
  /** Present if it is a pull request. */
  pull_request: z.object({ merged_at: z.string().nullish() }).optional(),
});
export type GitHubIssue = z.infer<typeof gitHubIssueSchema>;

export function readIssue(client: GitHubClient, repo: string, number: number): Promise<GitHubIssue> {
  return client.json(`/repos/${repo}/issues/${number}`, gitHubIssueSchema);
}

/** A page at a time, newest first. GitHub lists pull requests among them, and those are left out. */
export async function* openIssues(client: GitHubClient, repo: string): AsyncGenerator<GitHubIssue[]> {
  const path = `/repos/${repo}/issues?state=open&per_page=${ISSUES_A_PAGE}`;
  for await (const page of client.pages(path, z.array(gitHubIssueSchema))) {
    const issues = page.filter(({ pull_request }) => !pull_request);
    if (issues.length > 0) yield issues;
  }
}

/** What an explorer is given. The comments are left out, since they may name the fix. */
export function textOf({ title, body }: Pick<GitHubIssue, 'title' | 'body'>): string {
  return `${title}\n${body ?? ''}`.replaceAll('\r\n', '\n').trim();
}
