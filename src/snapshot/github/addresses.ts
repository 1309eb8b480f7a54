export interface GitHubAddresses {
  apiUrl: string;
  /** Where files are served as they are, outside the API's allowance. */
  rawUrl: string;
}

export const GITHUB: GitHubAddresses = {
  apiUrl: 'https://api.github.com',
  rawUrl: 'https://raw.githubusercontent.com',
};

/** Whether `repo` is an `owner/name`, and so safe to put in an address or a file's name. */
export function isGitHubRepo(repo: string): boolean {
  return /^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/.test(repo);
}

/** A repository, or an issue or a pull request in it. GitHub numbers both kinds in one series. */
export interface GitHubPage {
  repo: string;
  number?: number;
}

/** Reads an address from a browser's bar, `owner/name#12`, or what `pathOf` wrote. */
export function parseGitHubPage(text: string): GitHubPage | undefined {
  const path = text.trim().replace(/^(https?:\/\/)?(www\.)?github\.com\//i, '');
  const [, repo = '', digits] =
    /^([^/\s]+\/[^/\s#?]+?)(?:#|\/(?:issues|pull)\/)(\d{1,9})(?:[/?#]\S*)?$/.exec(path) ??
    /^([^/\s]+\/[^/\s#?]+?)(?:\.git)?(?:\/issues)?\/?(?:[?#]\S*)?$/.exec(path) ??
    [];
  return isGitHubRepo(repo) ? { repo, number: digits === undefined ? undefined : Number(digits) } : undefined;
}

export function pathOf({ repo, number }: GitHubPage): string {
  return number === undefined ? repo : `${repo}/issues/${number}`;
}

/** To a file as it was at a commit, with some lines marked. Its brackets are escaped too, for Markdown's sake. */
export function fileLink(
  { repo, commit }: { repo: string; commit: string },
  path: string,
  lines?: { start: number; end: number },
  site = 'https://github.com',
): string {
  const location = [commit, ...path.split('/')].map(encodeURIComponent).join('/');
  const link = `${site}/${repo}/blob/${location.replaceAll('(', '%28').replaceAll(')', '%29')}`;
  return lines ? `${link}#L${lines.start}-L${lines.end}` : link;
}

/** Only for a link: GitHub does not let a page fetch its archives. */
export function archiveLink(repo: string, commit: string): string {
  return `https://github.com/${repo}/archive/${encodeURIComponent(commit)}.zip`;
}
