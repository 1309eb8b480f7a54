import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { readRepository } from '../../../src/cli/repository.ts';
import { GitHubClient, type GitHubSettings } from '../../../src/snapshot/github/client.ts';
import { GitHubSource } from '../../../src/snapshot/github/source.ts';
import { snapshotIdOf } from '../../../src/snapshot/snapshot.ts';
import { serveOnLoopback } from '../../support/endpoint.ts';
import { commitAll, folderOf } from '../../support/folders.ts';
import { allowanceUsedUp, serveGitHub, type Refusal } from '../../support/github-trees.ts';

const FILES = {
  'a.py': 'a',
  'lib/über #1?.py': 'b',
  'lib/x/c.py': 'c',
  'lib/x/d.py': '',
  'lib/.DS_Store': 'e',
};

async function shop(settings: GitHubSettings = {}) {
  const folder = folderOf(FILES);
  symlinkSync('a.py', join(folder, 'link'));
  const commit = { repo: 'acme/shop', commit: commitAll(folder) };
  const github = await serveGitHub(folder);
  onTestFinished(github.close);
  const source = new GitHubSource(new GitHubClient({ ...github.addresses, retryMs: 1, ...settings }));
  return { github, source, commit, snapshot: await readRepository(folder, commit.commit) };
}

describe('a commit from GitHub', () => {
  it('is the snapshot that git gives, for one API request', async () => {
    const { github, source, commit, snapshot } = await shop({ token: 'sesame' });
    const files = await source.list(commit);
    expect(snapshotIdOf(files)).toBe(snapshot.id);
    for (const file of files) expect(await source.read(commit, file)).toEqual(snapshot.bytes(file.path));
    expect(github.requests.filter(({ authorization }) => authorization)).toEqual([
      { url: `/api/repos/acme/shop/git/trees/${commit.commit}?recursive=1`, authorization: 'Bearer sesame' },
    ]);
  });

  it('is listed folder by folder when its tree is truncated', async () => {
    const { github, source, commit, snapshot } = await shop();
    github.maxEntries = 3;
    expect(snapshotIdOf(await source.list(commit))).toBe(snapshot.id);
    github.maxEntries = 2;
    await expect(source.list(commit)).rejects.toThrow('cannot list all of the folder');
  });

  it('is read through the API when the repository is private', async () => {
    const { github, source, commit, snapshot } = await shop({ token: ' sesame\n' });
    github.privateTo = 'sesame';
    expect(await source.read(commit, snapshot.file('a.py'))).toEqual(snapshot.bytes('a.py'));
  });

  it('never has bytes that do not match their hash', async () => {
    const { github, source, commit, snapshot } = await shop();
    github.intercept = (url) => (url.startsWith('/raw/') ? Buffer.from('wrong') : undefined);
    expect(await source.read(commit, snapshot.file('a.py'))).toEqual(snapshot.bytes('a.py'));
    github.intercept = () => Buffer.from('wrong');
    await expect(source.read(commit, snapshot.file('a.py'))).rejects.toThrow('a.py arrived damaged');
  });

  it('is not asked for under a name that is no owner/name', async () => {
    const { github, source, commit } = await shop();
    await expect(source.list({ ...commit, repo: 'acme/..' })).rejects.toThrow('not a GitHub "owner/name"');
    expect(github.requests).toEqual([]);
  });
});

describe('the client', () => {
  const SECONDARY = 'You have exceeded a secondary rate limit.';

  it.each<[Refusal | 'drop' | Buffer, RegExp, { tries: number; isFatal: boolean }]>([
    [{ status: 401 }, /refused the token/, { tries: 1, isFatal: true }],
    [{ status: 404 }, /no such repository, issue or commit.*needs a token/, { tries: 1, isFatal: false }],
    [{ status: 409 }, /is empty/, { tries: 1, isFatal: false }],
    [{ status: 403, message: 'Access blocked' }, /It said: Access blocked/, { tries: 1, isFatal: false }],
    [{ status: 403, message: SECONDARY }, /pause until \d\d:\d\d/, { tries: 1, isFatal: true }],
    [{ status: 429 }, /pause until \d\d:\d\d/, { tries: 1, isFatal: true }],
    [{ status: 502 }, /failed \(HTTP 502\)/, { tries: 4, isFatal: true }],
    ['drop', /Could not reach/, { tries: 4, isFatal: true }],
    [Buffer.from('<html>'), /not in GitHub's format/, { tries: 1, isFatal: true }],
  ])('explains %j', async (answer, message, expected) => {
    const { github, source, commit } = await shop();
    github.intercept = () => answer;
    const error = await source.list(commit).catch((error) => error);
    expect(error.message).toMatch(message);
    expect({ tries: github.requests.length, isFatal: source.isFatal(error) }).toEqual(expected);
  });

  it('says when the allowance comes back, in local time', async () => {
    const { github, source, commit } = await shop();
    const resetAt = new Date(2030, 0, 1, 14, 31, 20);
    github.intercept = () => allowanceUsedUp(resetAt.getTime());
    await expect(source.list(commit)).rejects.toMatchObject({
      resetAt,
      message:
        "GitHub's allowance of 60 requests an hour is used up until 14:32. A token raises it to 5,000.",
    });
  });

  it('waits out a limit and a fault, and goes on', async () => {
    const waits = [];
    const { github, source, commit, snapshot } = await shop({ onWait: ({ resetAt }) => waits.push(resetAt) });
    const refusals = [{ status: 500 }, { status: 403, message: SECONDARY, headers: { 'retry-after': '1' } }];
    // Like GitHub, it refuses whoever comes back early.
    github.intercept = () => refusals.shift() ?? (new Date() < waits[0] ? { status: 401 } : undefined);
    expect(snapshotIdOf(await source.list(commit))).toBe(snapshot.id);
    expect(waits).toHaveLength(1);
  });

  it('can be cancelled while it waits', async () => {
    const cancelled = new AbortController();
    const onWait = () => setTimeout(() => cancelled.abort());
    const { github, source, commit } = await shop({ signal: cancelled.signal, onWait });
    github.intercept = () => allowanceUsedUp(Date.now() + 3_600_000);
    await expect(source.list(commit)).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('follows pages, but takes the token to no other origin', async () => {
    const other = await serveGitHub(folderOf());
    const server = await serveOnLoopback(({ url }, response) => {
      const next = url === '/list' ? `${server.url}/list?page=2` : other.addresses.apiUrl;
      response.writeHead(200, { link: `<${server.url}/list>; rel="first", <${next}>; rel="next"` });
      response.end(JSON.stringify([url]));
    });
    onTestFinished(server.close);
    onTestFinished(other.close);
    const pages = new GitHubClient({ apiUrl: server.url, token: 'sesame' }).pages(
      '/list',
      z.array(z.string()),
    );
    expect([(await pages.next()).value, (await pages.next()).value]).toEqual([['/list'], ['/list?page=2']]);
    await expect(pages.next()).rejects.toThrow('on another host');
    expect(other.requests).toEqual([]);
  });
});
