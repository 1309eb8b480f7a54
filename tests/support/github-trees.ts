import type { BrowserContext } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { GITHUB, type GitHubAddresses } from '../../src/snapshot/github/addresses.ts';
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

interface Issue {
  title: string;
  body?: string | null;
  state?: string;
  created_at?: string;
  /** Makes it a pull request, from one commit to another. */
  pull?: { base: string; head: string; isMerged: boolean };
}

const STATUSES = { A: 'added', D: 'removed', M: 'modified' };

/** GitHub's trees, blobs, raw files, commits, issues and pull requests, as its documentation describes them, for one repository in a git folder. */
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

  function issueJson([number, { pull, ...issue }]: [number, Issue]) {
    const pull_request = pull && { merged_at: pull.isMerged ? '2024-01-01T00:00:00Z' : null };
    return { number, state: 'open', body: null, ...issue, pull_request };
  }

  function comparison(base: string, head: string) {
    const changes = String(git('diff', '--name-status', '--no-renames', `${base}...${head}`))
      .trim()
      .split('\n');
    return {
      merge_base_commit: { sha: String(git('merge-base', base, head)).trim() },
      files: changes
        .map((line) => line.split('\t'))
        .map(([status, filename]) => ({
          filename,
          status: STATUSES[status],
          patch: String(git('diff', `${base}...${head}`, '--', filename)).replace(/^[^@]*/, ''),
        })),
    };
  }

  /** `undefined` for what is not about issues or commits. */
  function tracker({ pathname, searchParams }: URL, response: ServerResponse): object | undefined {
    const [, kind, id] =
      new RegExp(`^/api/repos/${repo}/(issues|pulls|compare|commits)(?:/([\\w.]+))?$`).exec(pathname) ?? [];
    if (kind === 'compare') return comparison(...(id.split('...') as [string, string]));
    if (kind === 'commits') {
      const until = searchParams.has('until') ? [`--until=${searchParams.get('until')}`] : [];
      return (String(git('rev-list', '-1', ...until, 'HEAD')).match(/\w+/g) ?? []).map((sha) => ({ sha }));
    }
    const issue = github.issues.get(Number(id))!;
    if (kind === 'pulls') return { base: { sha: issue.pull!.base }, head: { sha: issue.pull!.head } };
    if (kind !== 'issues') return undefined;
    if (id) return issueJson([Number(id), issue]);

    const open = [...github.issues]
      .reverse()
      .map(issueJson)
      .filter(({ state }) => state === 'open');
    const [size, page] = [Number(searchParams.get('per_page')), Number(searchParams.get('page') ?? 1)];
    searchParams.set('page', String(page + 1));
    if (page * size < open.length)
      response.setHeader('link', `<${server.url}${pathname}?${searchParams}>; rel="next"`);
    return open.slice((page - 1) * size, page * size);
  }

  function contents({ url = '', headers }: IncomingMessage, response: ServerResponse): string | Buffer {
    const { pathname, searchParams } = new URL(url, server.url);
    if (github.privateTo && headers.authorization !== `Bearer ${github.privateTo}`) throw new Error('Hidden');
    const tracked = tracker(new URL(url, server.url), response);
    if (tracked) return JSON.stringify(tracked);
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
    if (method === 'POST') {
      if (!headers.authorization)
        return refuse(response, { status: 401, message: 'Requires authentication' });
      return void json(request).then((posted) => {
        github.posts.push({ url, ...(posted as { body: string }) });
        response.writeHead(201).end('{}');
      });
    }
    try {
      response.end(contents(request, response));
    } catch {
      refuse(response, { status: 404, message: 'Not Found' });
    }
  });

  const github = {
    addresses: { apiUrl: `${server.url}/api`, rawUrl: `${server.url}/raw` },
    requests: [] as { url: string; authorization?: string }[],
    issues: new Map<number, Issue>(),
    posts: [] as { url: string; body: string }[],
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

/** The page tells the worker the addresses. A worker whose script came from a route may not reach loopback. */
export async function useAsGitHub(context: BrowserContext, { apiUrl, rawUrl }: GitHubAddresses) {
  const assets = 'dist/site/assets';
  for (const name of readdirSync(assets).filter((name) => /^(?!snapshots-).+\.js$/.test(name))) {
    const script = readFileSync(join(assets, name), 'utf8');
    const body = script.replace(GITHUB.apiUrl, apiUrl).replace(GITHUB.rawUrl, rawUrl);
    if (body !== script)
      await context.route(`**/assets/${name}`, async (route) =>
        route.fulfill({ response: await route.fetch(), body }),
      );
  }
}
