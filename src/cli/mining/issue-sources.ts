import { closedIssuePages, parseIssues, type Issue } from '../../datasets/mining/issues.ts';
import { isGitHubRepo } from '../../snapshot/github/addresses.ts';
import { formatNumber } from '../../text/format.ts';
import { readTableAs } from '../files.ts';
import { gitHubClient } from '../github.ts';

export const EXPORT_COMMAND =
  'gh issue list --state closed --limit 100000 --json number,title,body,state,url,closedByPullRequestsReferences';

/** What `gh issue list` gives unless it is told otherwise. */
const GH_DEFAULT_LIMIT = 30;

export async function readIssues(path: string): Promise<Issue[]> {
  const issues = await readTableAs(path, parseIssues);
  const doubt = doubtAbout(issues);
  if (doubt) console.error(`Warning: ${doubt} Export with: ${EXPORT_COMMAND}`);
  return issues;
}

function doubtAbout(issues: Issue[]): string | undefined {
  if (issues.every(({ state }) => state?.toLowerCase() === 'open')) return 'every issue in the file is open.';
  if (issues.every(({ body }) => body === undefined)) return 'the issues have titles, but no "body".';
  if (issues.length === GH_DEFAULT_LIMIT)
    return `there are ${GH_DEFAULT_LIMIT} issues, where gh stops by default.`;
  return undefined;
}

export async function downloadIssues(repo: string, apiUrl?: string, since?: Date): Promise<Issue[]> {
  if (!isGitHubRepo(repo)) throw new Error('--github needs to know the repository. Add --repo OWNER/NAME.');
  const client = gitHubClient({
    apiUrl,
    onWait: ({ message }) => console.error(`${message} Waiting until then; Ctrl+C gives up.`),
  });
  // By number, since an issue that is closed meanwhile pushes another on to the next page as well.
  const issues = new Map<number, Issue>();
  for await (const page of closedIssuePages(client, repo, since)) {
    for (const issue of page) issues.set(issue.number, issue);
    console.error(`Downloaded ${formatNumber(issues.size)} issues and pull requests`);
  }
  return [...issues.values()];
}
