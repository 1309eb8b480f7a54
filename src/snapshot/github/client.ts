import { strFromU8 } from 'fflate';
import pRetry from 'p-retry';
import type * as z from 'zod';
import { parseJson } from '../../text/json.ts';
import { sleep } from '../../text/sleep.ts';
import { GITHUB, type GitHubAddresses } from './addresses.ts';
import { GitHubError, RateLimitError, refusal, unreachable } from './errors.ts';

const JSON_TYPE = 'application/vnd.github+json';
const RAW_TYPE = 'application/vnd.github.raw+json';

const MAX_RETRIES = 3;

export interface GitHubSettings extends Partial<GitHubAddresses> {
  /** Sent to `apiUrl` and nowhere else. */
  token?: string;
  signal?: AbortSignal;
  /** With this, a rate limit is announced and then waited out. Without it, the limit is thrown. */
  onWait?: (limit: RateLimitError) => void;
  /** The pause before the first retry. Each later one is twice as long. */
  retryMs?: number;
}

/** Talks to GitHub. Whatever goes wrong is a `GitHubError` whose message says what to do. */
export class GitHubClient {
  readonly #apiUrl: string;
  readonly #rawUrl: string;
  readonly #token: string | undefined;

  constructor(private readonly settings: GitHubSettings = {}) {
    this.#apiUrl = (settings.apiUrl ?? GITHUB.apiUrl).replace(/\/$/, '');
    this.#rawUrl = (settings.rawUrl ?? GITHUB.rawUrl).replace(/\/$/, '');
    this.#token = settings.token?.trim() || undefined;
    if (/[^!-~]/.test(this.#token ?? ''))
      throw new GitHubError('The token has spaces or other characters that no token has.', 401);
  }

  /** `path` starts with a slash, as in `/repos/owner/name/issues/1`. */
  async json<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
    const { bytes } = await this.#get(new URL(this.#apiUrl + path), JSON_TYPE);
    return parse(bytes, schema);
  }

  /** Each page of a list in turn, following the `Link` header. `schema` describes a whole page. */
  async *pages<Page>(path: string, schema: z.ZodType<Page>): AsyncGenerator<Page> {
    const first = new URL(this.#apiUrl + path);
    let url: URL | undefined = first;
    while (url) {
      if (url.origin !== first.origin)
        throw new GitHubError(`The next page is on another host, ${url.host}.`);
      const { bytes, headers } = await this.#get(url, JSON_TYPE);
      yield parse(bytes, schema);
      const next: string | undefined = /<([^>]+)>;\s*rel="next"/.exec(headers.get('link') ?? '')?.[1];
      url = next === undefined ? undefined : new URL(next, first);
    }
  }

  /** Tried once only, since a request whose answer was lost may still have taken effect. */
  async post(path: string, body: object): Promise<void> {
    await this.#request(new URL(this.#apiUrl + path), JSON_TYPE, body);
  }

  /** Through the API, which counts it as a request but can see private repositories. */
  async blob(repo: string, hash: string): Promise<Uint8Array> {
    return (await this.#get(new URL(`${this.#apiUrl}/repos/${repo}/git/blobs/${hash}`), RAW_TYPE)).bytes;
  }

  /** A file of a public repository. */
  async rawFile(repo: string, commit: string, path: string): Promise<Uint8Array> {
    const location = [commit, ...path.split('/')].map(encodeURIComponent).join('/');
    return (await this.#get(new URL(`${this.#rawUrl}/${repo}/${location}`))).bytes;
  }

  #get(url: URL, apiType?: string): Promise<{ bytes: Uint8Array; headers: Headers }> {
    const { signal, onWait, retryMs = 1000 } = this.settings;
    return pRetry(() => this.#request(url, apiType), {
      retries: MAX_RETRIES,
      minTimeout: retryMs,
      signal,
      async shouldRetry({ error }) {
        if (!(error instanceof RateLimitError && onWait))
          return error instanceof GitHubError && error.isTransient;
        onWait(error);
        await sleep(Math.max(0, error.resetAt.getTime() - Date.now()), signal);
        return true;
      },
    });
  }

  /** `apiType` is the media type to ask the API for. The raw host gets no headers, as it fails CORS preflights. */
  async #request(url: URL, apiType?: string, body?: object) {
    const { signal } = this.settings;
    const headers = new Headers(apiType ? { accept: apiType } : {});
    if (apiType && this.#token) headers.set('authorization', `Bearer ${this.#token}`);
    if (body) headers.set('content-type', 'application/json');
    const posting = body && { method: 'POST', body: JSON.stringify(body) };
    function fail(): never {
      signal?.throwIfAborted();
      throw unreachable(url);
    }
    // What is worth keeping is stored by the caller, so the browser need not keep it again.
    const response = await fetch(url, { ...posting, headers, signal, cache: 'no-store' }).catch(fail);
    const bytes = new Uint8Array(await response.arrayBuffer().catch(fail));
    if (!response.ok) throw refusal(response, strFromU8(bytes), this.#token !== undefined);
    return { bytes, headers: response.headers };
  }
}

function parse<Value>(bytes: Uint8Array, schema: z.ZodType<Value>): Value {
  const answer = schema.safeParse(parseJson(strFromU8(bytes)));
  if (answer.success) return answer.data;
  throw new GitHubError("The answer is not in GitHub's format. A proxy or a sign-in page may be in the way.");
}
