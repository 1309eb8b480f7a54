import * as z from 'zod';

/** A line of `tasks.jsonl`. Labels live in another file, and in a folder that explorers cannot import. */
export const taskSchema = z.object({
  instance_id: z.string().trim().min(1),
  repo: z.string(),
  problem_statement: z.string(),
  base_commit: z.string().optional(),
  /** The id of a packed snapshot, in place of a commit. */
  snapshot: z.string().optional(),
  /** Set where the text is not an issue's. A commit message is written after the fix, and so leaks it. */
  text_from: z.literal('commit').optional(),
  /** The number of the issue or pull request, if the task was made from its address. */
  github_number: z.int().optional(),
});
export type Task = z.infer<typeof taskSchema>;

export const MAX_ISSUE_BYTES = 1e6;

/** Why an issue cannot be explored, if it cannot. */
export function issueProblem(issue: string): string | undefined {
  if (issue.trim() === '') return 'The issue is empty.';
  if (new TextEncoder().encode(issue).length > MAX_ISSUE_BYTES) return 'The issue is over the limit of 1 MB.';
  return undefined;
}

/** As in SWE-bench, an issue's first line is its title. */
export function splitIssue(issue: string): { title: string; body: string } {
  const text = issue.trim();
  const lineEnd = text.includes('\n') ? text.indexOf('\n') : text.length;
  return {
    title: text
      .slice(0, lineEnd)
      .replace(/^#+\s+/, '')
      .trim(),
    body: text.slice(lineEnd + 1),
  };
}

/** A log pasted from a terminal may hold colour codes, which would run into the words beside them. */
export function withoutColourCodes(issue: string): string {
  // eslint-disable-next-line no-control-regex -- The escape character is what is being looked for.
  return issue.replace(/\x1b\[[\d;]*m/g, '');
}
