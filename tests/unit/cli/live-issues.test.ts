import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { marked } from 'marked';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { FolderReader } from '../../../src/cli/folder/folder-reader.ts';
import { FolderStore } from '../../../src/cli/graph-host.ts';
import { plainRanking } from '../../../src/cli/located-text.ts';
import { readRepository } from '../../../src/cli/repository.ts';
import { firstLook } from '../../../src/search/first-look.ts';
import { parseGitHubPage } from '../../../src/snapshot/github/addresses.ts';
import { CLI, dowser } from '../../support/cli.ts';
import { commitAll, folderOf, writeFiles } from '../../support/folders.ts';
import { allowanceUsedUp, serveGitHub } from '../../support/github-trees.ts';
import { connectMcp } from '../../support/mcp.ts';

const ISSUE = 'vat_rate() gives too little';
const shop = () =>
  folderOf({
    'lib/tax.py': 'VAT = 20\n\n\ndef vat_rate():\n    return 0.19\n',
    'app/cart.py': 'from lib.tax import vat_rate\n\n\ndef total(net):\n    return net * vat_rate()\n',
    '.env': 'KEY=hunter2\n',
  });

async function gitHubFor(folder: string) {
  const github = await serveGitHub(folder);
  onTestFinished(github.close);
  return Object.assign(github, { env: { GITHUB_API_URL: github.addresses.apiUrl, GH_TOKEN: 'sesame' } });
}

test.each([
  ['https://github.com/a/b/issues/12', { repo: 'a/b', number: 12 }],
  [' www.github.com/a/b.js/pull/3/files?w=1 ', { repo: 'a/b.js', number: 3 }],
  ['a/b#7', { repo: 'a/b', number: 7 }],
  ['https://github.com/a/b.git', { repo: 'a/b' }],
  ['https://github.com/a/b/issues?q=is%3Aopen', { repo: 'a/b' }],
  ['https://github.com.example.org/a/b/issues/1', undefined],
  ['https://github.com/a/../issues/1', undefined],
  ['https://github.com/a/b/discussions/1', undefined],
])('the address %j', (text, page) => expect(parseGitHubPage(text)).toEqual(page));

describe('locate', () => {
  test('needs only the text, and gives places, chances and reasons', async () => {
    const located = JSON.parse((await dowser(['locate', ISSUE, '--json'], { cwd: shop() })).stdout);
    expect(located.ranking.map(({ path }) => path)).toEqual(located.files);
    expect(located.ranking[0]).toMatchObject({
      path: 'lib/tax.py',
      line: 4,
      endLine: 5,
      entity: 'lib/tax.py:vat_rate',
    });
    expect(located.ranking[0].probability).toBeGreaterThan(located.ranking[1].probability);

    located.ranking[0].reasons[0].text = 'It says \x1b[2J\nthis';
    expect(plainRanking(located)).toMatch(
      /^ 1\. +\d+% {2}lib\/tax\.py:4 {2}vat_rate\n +It says {2}\[2J this\n/,
    );
  });

  test('keeps to the paths that it is given', async () => {
    const cwd = shop();
    for (const path of ['app', './app/', 'c*.py', 'app/cart.py'])
      expect((await dowser(['locate', ISSUE, '--path', path], { cwd })).stdout).toBe(
        'app/cart.py\napp/cart.py:total\n',
      );
    expect((await dowser(['locate', ISSUE, '--path', 'ap'], { cwd })).stderr).toContain(
      'No file is at or under "ap"',
    );
  });

  test("fetches an issue's text by its address, and says why if it cannot", async () => {
    const cwd = shop();
    const github = await gitHubFor(cwd);
    github.issues.set(5, { title: 'Too little', body: ISSUE });
    const locate = (address: string) => dowser(['locate', address], { cwd, env: github.env });
    expect((await locate('https://github.com/acme/shop/issues/5')).stdout).toMatch(/^lib\/tax.py\n/);
    expect(github.requests).toEqual([
      { url: '/api/repos/acme/shop/issues/5', authorization: 'Bearer sesame' },
    ]);
    expect((await locate('https://github.com/acme/shop/issues/6')).stderr).toContain(
      'no such repository, issue',
    );
    expect((await locate('https://github.com/acme/shop')).stderr).toContain(
      'not the address of a GitHub issue',
    );
    github.intercept = () => allowanceUsedUp(Date.now() + 600_000);
    expect((await locate('https://github.com/acme/shop/issues/5')).stderr).toContain('is used up until');
  });

  test.each([
    [[], 'Give the issue'],
    [['lib/tax.py'], 'write --issue lib/tax.py'],
    [['text', '--issue', '-'], 'not both'],
    [[' '], 'The issue is empty'],
  ])('refuses %j', async (args, message) => {
    expect(await dowser(['locate', ...args], { cwd: shop() })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
  });
});

test('a remembered folder is not read again, and no edit gets past that', async () => {
  const [folder, cache] = [shop(), folderOf()];
  commitAll(folder);
  await sleep(2100);
  const read = async () => (await new FolderReader(folder, new FolderStore(cache, 1e9)).read()).snapshot;
  const first = await read();
  expect(readFileSync(join(cache, readdirSync(cache)[0]), 'utf8')).not.toMatch(/hunter2|vat_rate/);

  const second = await read();
  expect([second.id, second.files, second.history]).toEqual([first.id, first.files, first.history]);
  expect([second.text('app/cart.py'), second.text('.env')]).toEqual([first.text('app/cart.py'), undefined]);

  // The same size, and the same time of modification.
  const { atime, mtime } = statSync(join(folder, 'lib/tax.py'));
  writeFiles(folder, { 'lib/tax.py': first.text('lib/tax.py')!.replace('19', '21') });
  utimesSync(join(folder, 'lib/tax.py'), atime, mtime);
  expect(() => second.text('lib/tax.py')).toThrow('lib/tax.py changed while it was in use');
  const commit = commitAll(folder);
  const [third, committed] = [await read(), await readRepository(folder, commit)];
  expect([third.id, third.history]).toEqual([committed.id, committed.history]);
  expect(third.text('lib/tax.py')).toContain('0.21');
});

test('a first look finds the file by its words', async () => {
  const snapshot = await readRepository(shop());
  expect(firstLook(snapshot, 'The cart has the wrong total', 5)).toEqual(['app/cart.py']);
  expect(firstLook(snapshot, '(.*) [', 5)).toEqual([]);
});

test("mcp answers the SDK's client, follows edits, and lives through bad calls", async () => {
  const folder = shop();
  const { client, call, close } = await connectMcp([CLI, 'mcp'], { XDG_CACHE_HOME: folderOf() }, folder);
  onTestFinished(close);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'locate',
    'SearchEntity',
    'TraverseGraph',
    'RetrieveEntity',
  ]);

  const answers = await Promise.all([
    call('locate', { issue: ISSUE }),
    call('locate', { issue: ISSUE, paths: ['app'] }),
    call('TraverseGraph', { ids: ['lib/tax.py:vat_rate'], direction: 'in' }),
    call('RetrieveEntity', { ids: ['vat_rate'] }),
    call('RetrieveEntity', { ids: ['.env'] }),
  ]);
  expect(answers.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^ 1\. +\d+% +lib\/tax.py:4/),
    expect.stringMatching(/^ 1\. +\d+% +app\/cart.py:4/),
    expect.stringContaining('app/cart.py:total'),
    expect.stringContaining('return 0.19'),
    expect.not.stringContaining('hunter2'),
  ]);

  for (const input of [{ issue: ' ' }, { issue: 'x'.repeat(2e6) }, { issue: ISSUE, paths: ['/etc'] }, {}])
    expect((await call('locate', input)).isError).toBe(true);

  rmSync(join(folder, 'lib/tax.py'));
  writeFiles(folder, { 'lib/duty.py': '\ndef vat_rate():\n    return 0.2\n' });
  const { text } = await call('locate', { issue: ISSUE });
  expect(text).toMatch(/^ 1\. +\d+% +lib\/duty.py:2/);
  const afresh = JSON.parse((await dowser(['locate', ISSUE, '--json'], { cwd: folder })).stdout);
  expect(text).toBe(plainRanking(afresh, 2));
  expect((await call('SearchEntity', { terms: ['vat_rate'] })).text).toContain('lib/duty.py:vat_rate');
});

describe('the GitHub Action', () => {
  const { steps } = parse(readFileSync('action.yml', 'utf8')).runs;
  const MESSAGE = '"Ask @octocat why the levy failed in ![this](https://example.org/a.png)"';
  const HOSTILE = `It says ${MESSAGE}\n$(touch pwned) \`touch pwned\`\n::error::no`;

  async function runAction(inputs: { COMMENT?: string; PATHS?: string }, event: object) {
    const cwd = shop();
    writeFiles(cwd, {
      '@team/(a) b.py': `def vat_rate_check():\n    raise Error(${MESSAGE})\n`,
    });
    const github = await gitHubFor(cwd);
    const files = folderOf({ 'event.json': JSON.stringify(event), 'summary.md': '' });
    const env = {
      ...process.env,
      ...github.env,
      ...inputs,
      XDG_CACHE_HOME: files,
      GITHUB_ACTION_PATH: resolve('.'),
      GITHUB_EVENT_PATH: join(files, 'event.json'),
      GITHUB_STEP_SUMMARY: join(files, 'summary.md'),
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_SHA: 'abc123',
    };
    const log = await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', steps.at(-1).run], { cwd, env });
    return { cwd, github, log, summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') };
  }

  test('puts no expression into a command', () => {
    expect(steps.map(({ run = '' }) => run).join('')).not.toContain('${{');
  });

  test("writes to the job's summary, and comments only if asked", async () => {
    const { github, summary } = await runAction(
      { PATHS: 'lib\n\napp' },
      { issue: { number: 4, title: ISSUE, body: null } },
    );
    expect(summary).toContain('(https://github.com/acme/shop/blob/abc123/lib/tax.py#L4-L5)');
    expect(summary).not.toContain('team');
    expect(github.requests).toEqual([]);
    await expect(runAction({}, { push: {} })).rejects.toThrow('No issue started this workflow');
  });

  test("keeps an issue's text as text, and mentions no one", async () => {
    const { cwd, github, log, summary } = await runAction(
      { COMMENT: 'true' },
      { issue: { number: 4, title: ISSUE, body: HOSTILE } },
    );
    expect(github.posts).toEqual([
      { url: '/api/repos/acme/shop/issues/4/comments', body: summary.trimEnd() },
    ]);
    expect(summary).toContain('failed in ![this');
    expect(summary).not.toMatch(/@\w/);
    const outsideCode = (await marked(summary))
      .replace(/<code>.*?<\/code>/g, '')
      .replace(/<a href="https:\/\/github.com\/acme\/shop\/blob\/[^"]+">/g, '');
    expect(outsideCode).not.toMatch(/failed|<img|<a |team/);
    expect(readdirSync(cwd)).not.toContain('pwned');
    expect(log.stdout + log.stderr).not.toContain('::');
  });
});
