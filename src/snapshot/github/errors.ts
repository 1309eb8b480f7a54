import * as z from 'zod';
import { formatNumber } from '../../text/format.ts';
import { parseJson } from '../../text/json.ts';

const MAX_COMPLAINT_LENGTH = 200;

/** How long GitHub asks a client to wait when it names no time. */
const DEFAULT_WAIT_MS = 60_000;

export class GitHubError extends Error {
  /** `status` is absent when no answer came. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }

  /** Whether the same request may succeed in a moment. */
  get isTransient(): boolean {
    return this.status === undefined || this.status >= 500;
  }
}

export class RateLimitError extends GitHubError {
  constructor(
    message: string,
    status: number,
    readonly resetAt: Date,
  ) {
    super(message, status);
  }
}

/** A browser does not say why, and hides a refusal that comes without CORS headers. */
export function unreachable(url: URL): GitHubError {
  return new GitHubError(
    `Could not reach ${url.host}. Check the connection; if it is good, GitHub may be limiting requests, so try later.`,
  );
}

export function refusal(response: Response, body: string, hasToken: boolean): GitHubError {
  const { status } = response;
  const complaint = z.object({ message: z.string() }).safeParse(parseJson(body)).data?.message ?? '';
  return (
    rateLimit(response, complaint, hasToken) ?? new GitHubError(explain(status, complaint, hasToken), status)
  );
}

function rateLimit({ status, headers }: Response, complaint: string, hasToken: boolean) {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfterMs = Number(headers.get('retry-after')) * 1000;
  const resetMs = Number(headers.get('x-ratelimit-reset')) * 1000;

  if (!retryAfterMs && resetMs && headers.get('x-ratelimit-remaining') === '0') {
    const resetAt = new Date(resetMs);
    const limit = Number(headers.get('x-ratelimit-limit'));
    const allowance = limit ? `${formatNumber(limit)} requests an hour` : 'requests';
    const advice = hasToken ? '' : ' A token raises it to 5,000.';
    const message = `GitHub's allowance of ${allowance} is used up until ${clockTime(resetAt)}.${advice}`;
    return new RateLimitError(message, status, resetAt);
  }
  if (!retryAfterMs && status === 403 && !/rate limit/i.test(complaint)) return undefined;
  const resetAt = new Date(Date.now() + (retryAfterMs || DEFAULT_WAIT_MS));
  const message = `GitHub has had too many requests at once, and asks for a pause until ${clockTime(resetAt)}.`;
  return new RateLimitError(message, status, resetAt);
}

function explain(status: number, complaint: string, hasToken: boolean): string {
  if (status === 401) return 'GitHub refused the token (HTTP 401). It may be mistyped, expired or revoked.';
  if (status === 404) {
    const advice = hasToken ? 'The token may not have access to it.' : 'A private repository needs a token.';
    return `GitHub has no such repository, issue or commit (HTTP 404). ${advice}`;
  }
  if (status === 410)
    return 'The issue has been deleted, or its repository has issues turned off (HTTP 410).';
  if (status === 409) return 'The repository on GitHub is empty or not available yet (HTTP 409).';
  if (status >= 500) return `GitHub failed (HTTP ${status}). Try again in a while.`;
  const said = complaint && ` It said: ${complaint.replace(/\s+/g, ' ').slice(0, MAX_COMPLAINT_LENGTH)}`;
  return `GitHub refused the request (HTTP ${status}).${said}`;
}

/** In the user's time zone, rounded up, since trying a moment early would fail. */
function clockTime(time: Date): string {
  const minute = new Date(Math.ceil(time.getTime() / 60_000) * 60_000);
  return minute.toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit' });
}
