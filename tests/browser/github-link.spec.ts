import type { Page } from '@playwright/test';
import { test as base, expect } from '../support/browser.ts';
import { accessibilityFaults, button, panel, rankedFiles } from '../support/explore-page.ts';
import { allowanceUsedUp, serveGitHub, useAsGitHub } from '../support/github-trees.ts';
import { shopHistory } from '../support/shop-history.ts';
import { writeFiles } from '../support/write-files.ts';

const test = base.extend<{
  github: Awaited<ReturnType<typeof serveGitHub>> & { before: string; after: string };
}>({
  github: async ({ context }, use, { outputDir }) => {
    const { folder, git } = shopHistory(`${outputDir}/shop`);
    const [before, after] = ['0.19', '0.2'].map((rate) => {
      writeFiles(folder, {
        'lib/tax.py': `VAT = 20\n\n\ndef vat_rate():\n    return ${rate}\n`,
        'tests/test_tax.py': `assert ${rate}\n`,
        [`notes/${rate}.txt`]: rate,
      });
      git('add', '--all');
      git('commit', '--message', 'Change');
      return git('rev-parse', 'HEAD');
    });
    const github = await serveGitHub(folder);
    github.issues.set(1, { title: 'The <b>VAT</b> is wrong', body: '`vat_rate()` gives too little.' });
    github.issues.set(2, {
      title: 'Raise it',
      body: 'Fixes #1',
      state: 'closed',
      pull: { base: before, head: after, isMerged: true },
    });
    await useAsGitHub(context, github.addresses);
    await use(Object.assign(github, { before, after }));
    await context.unrouteAll({ behavior: 'ignoreErrors' });
    await github.close();
  },
});

async function open(page: Page, address: string) {
  await page.getByRole('textbox', { name: 'An address on GitHub' }).fill(address);
  await button(page, 'Open').click();
}

const linkOfFirst = (page: Page) => page.getByRole('link', { name: 'Number 1 on GitHub' });

test.beforeEach(({ page, github }) => github && page.goto('#/explore?task=own'));

test("an issue's address is ranked in one step, and the result's address opens in another browser", async ({
  page,
  browser,
  github,
}) => {
  await open(page, 'https://github.com/acme/shop/issues/1#issuecomment-5');
  await expect(rankedFiles(page).first()).toContainText('lib/tax.py');
  await expect(panel(page, 'Issue')).toContainText('The <b>VAT</b> is wrong');
  const lines = `https://github.com/acme/shop/blob/${github.after}/lib/tax.py#L4-L5`;
  await expect(linkOfFirst(page)).toHaveAttribute('href', lines);
  await expect(panel(page, 'Score')).toHaveCount(0);

  const asked = github.requests.length;
  await page.reload();
  await expect(linkOfFirst(page)).toHaveAttribute('href', lines);
  expect(github.requests).toHaveLength(asked);

  const other = await browser.newContext({ serviceWorkers: 'block' });
  await useAsGitHub(other, github.addresses);
  const visitor = await other.newPage();
  await visitor.goto(page.url().replace(github.after, github.before));
  await expect(linkOfFirst(visitor)).toHaveAttribute('href', lines.replace(github.after, github.before));
  await other.close();
});

test('a merged pull request is scored, on the code before it and the text of its issue', async ({
  page,
  github,
}) => {
  await open(page, 'github.com/acme/shop/pull/2/files');
  await expect(page.getByText('Found: the fix changed number 1.')).toBeVisible();
  await expect(panel(page, 'Issue')).toContainText('gives too little');
  await expect(linkOfFirst(page)).toHaveAttribute('href', new RegExp(github.before));
});

test("a repository's address lists its open issues, a page at a time", async ({ page, github }) => {
  github.issues.set(3, {
    title: 'Not merged',
    pull: { base: github.before, head: github.after, isMerged: false },
  });
  for (let number = 4; number < 40; number++) github.issues.set(number, { title: `Wish ${number}` });
  await open(page, 'https://github.com/acme/shop');
  const issues = page.getByRole('list', { name: 'Open issues' }).getByRole('link');
  await expect(issues).toHaveCount(30);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Older issues').click();
  await expect(issues).toHaveCount(37);
  await issues.last().click();
  await expect(rankedFiles(page).first()).toContainText('lib/tax.py');
});

test('a wrong address, a rate limit and a private repository each say what to do', async ({
  page,
  github,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[34]/);
  await open(page, 'https://example.org/acme/shop/issues/1');
  await expect(page.getByRole('alert')).toContainText('not the address of an issue');
  github.intercept = () => allowanceUsedUp(Date.now() + 600_000);
  await open(page, 'acme/shop#1');
  await expect(page.getByRole('alert')).toContainText(/used up until \d\d:\d\d\. A token raises it/);

  github.intercept = () => undefined;
  github.privateTo = 'sesame';
  await button(page, 'Open').click();
  await expect(page.getByRole('alert')).toContainText('A private repository needs a token.');
  await page.getByText('Use a GitHub token').click();
  await page.getByLabel('GitHub token').fill('sesame');
  await button(page, 'Open').click();
  await expect(rankedFiles(page).first()).toContainText('lib/tax.py');
  expect(JSON.stringify([page.url(), await page.context().storageState({ indexedDB: true })])).not.toContain(
    'sesame',
  );
  expect(github.requests.filter(({ url, authorization }) => url.startsWith('/raw') && authorization)).toEqual(
    [],
  );
});
