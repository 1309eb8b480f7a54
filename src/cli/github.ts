import { parseGitHubPage } from '../snapshot/github/addresses.ts';
import { GitHubClient, type GitHubSettings } from '../snapshot/github/client.ts';
import { readIssue, textOf } from '../snapshot/github/issues.ts';

/** By the variables that GitHub's own tools read. */
export function gitHubClient({
  apiUrl,
  onWait,
}: Pick<GitHubSettings, 'apiUrl' | 'onWait'> = {}): GitHubClient {
  const { GITHUB_API_URL, GH_TOKEN, GITHUB_TOKEN } = process.env;
  return new GitHubClient({
    apiUrl: apiUrl ?? (GITHUB_API_URL || undefined),
    token: GH_TOKEN || GITHUB_TOKEN,
    onWait,
  });
}

/** The text itself, unless it is nothing but an address. */
export async function issueMeantBy(text: string): Promise<string> {
  if (!/^\s*(https?:\/\/|github\.com\/)\S+\s*$/i.test(text)) return text;
  const { repo = '', number } = parseGitHubPage(text) ?? {};
  if (number === undefined)
    throw new Error(
      'That is not the address of a GitHub issue, such as https://github.com/OWNER/NAME/issues/12.',
    );
  return textOf(await readIssue(gitHubClient(), repo, number));
}
