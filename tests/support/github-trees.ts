import { execFileSync } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { serveOnLoopback } from './endpoint.ts';

export interface Refusal {
  status: number;
  message?: string;
  headers?: Record<string, string>;
}

const EXPOSED = 'Link, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset';

export function allowanceUsedUp(resetMs: number): Refusal {
  const reset = String(Math.ceil(resetMs / 1000));
  const headers = { 'x-ratelimit-limit': '60', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
  return { status: 403, message: 'API rate limit exceeded.', headers };
}

/** GitHub's trees, blobs and raw files, as its documentation describes them, for one repository in a git folder. */
export async function serveGitHub(folder: string, repo = 'acme/shop') {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: folder, stdio: 'pipe' });

  function tree(id: string, recursive: boolean) {
    const listing = git('ls-tree', '-l', '-z', ...(recursive ? ['-r', '-t'] : []), id).toString();
    const entries = Array.from(
      listing.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)/g),
      ([, mode, type, sha, size, path]) => ({
        ...{ path, mode, type, sha },
        size: type === 'blob' ? Number(size) : undefined,
      }),
    );
    const truncated = entries.length > github.maxEntries;
    return JSON.stringify({ sha: id, tree: entries.slice(0, github.maxEntries), truncated });
  }

  function contents({ url = '', headers }: IncomingMessage): string | Buffer {
    const { pathname, searchParams } = new URL(url, server.url);
    if (github.privateTo && headers.authorization !== `Bearer ${github.privateTo}`) throw new Error('Hidden');
    const [, commit, path] = new RegExp(`^/raw/${repo}/(\\w+)/(.+)$`).exec(pathname) ?? [];
    if (path) return git('cat-file', 'blob', `${commit}:${decodeURIComponent(path)}`);
    const [, kind, id] = new RegExp(`^/api/repos/${repo}/git/(trees|blobs)/(\\w+)$`).exec(pathname) ?? [];
    if (kind === 'trees') return tree(id, searchParams.has('recursive'));
    const blob = git('cat-file', 'blob', id);
    const isRaw = headers.accept === 'application/vnd.github.raw+json';
    return isRaw ? blob : JSON.stringify({ content: blob.toString('base64'), encoding: 'base64' });
  }

  function refuse(response: ServerResponse, { status, message = '', headers }: Refusal) {
    response.writeHead(status, headers).end(JSON.stringify({ message }));
  }

  const server = await serveOnLoopback((request, response) => {
    const { url = '', method, headers } = request;
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-expose-headers', EXPOSED);
    if (method === 'OPTIONS') {
      const status = url.startsWith('/api/') ? 204 : 403;
      return void response.writeHead(status, { 'access-control-allow-headers': 'Authorization' }).end();
    }
    github.requests.push({ url, authorization: headers.authorization });
    const override = github.intercept(url);
    if (override === 'hang') return;
    if (override === 'drop') return void response.destroy();
    if (override instanceof Buffer) return void response.end(override);
    if (override) return refuse(response, override as Refusal);
    try {
      response.end(contents(request));
    } catch {
      refuse(response, { status: 404, message: 'Not Found' });
    }
  });

  const github = {
    addresses: { apiUrl: `${server.url}/api`, rawUrl: `${server.url}/raw` },
    requests: [] as { url: string; authorization?: string }[],
    /** A longer listing is truncated. */
    maxEntries: Infinity,
    /** The token that alone can see the repository. */
    privateTo: undefined as string | undefined,
    /** Answers in GitHub's place, unless it gives `undefined`. */
    intercept: (() => undefined) as (url: string) => Refusal | Buffer | 'hang' | 'drop' | undefined,
    close: server.close,
  };
  return github;
}
