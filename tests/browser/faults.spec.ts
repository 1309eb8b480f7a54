import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { button, panel, runToScore } from '../support/explore-page.ts';
import { storedRows } from '../support/library.ts';
import { zipOf } from '../support/own-code.ts';

const TASK = './#/explore?task=axios-01&explorer=bm25';
const storageNotice = (page: Page) => page.getByRole('complementary', { name: 'Storage' });

async function expectHistory(page: Page, rows: RegExp[]) {
  await page.goto('./#/history');
  await expect(page.getByRole('row')).toHaveText([/Task/, ...rows]);
}

test.use({ changesRoutes: true });

test('a run whose tools worker dies is kept as failed, and the next gets a new worker', async ({
  page,
  context,
  expectedErrors,
}) => {
  expectedErrors.push(/Out of memory/);
  const tools = page.waitForEvent('worker', (worker) => worker.url().includes('/tools-'));
  await page.goto(TASK);
  await runToScore(page);

  // Scout's graph cannot be finished without its grammar.
  const building = new Promise((resolve) => void context.route('**/*.wasm', resolve));
  await page.goto(TASK.replace('bm25', 'scout'));
  await button(page, 'Run').click();
  await building;
  await (await tools).evaluate(() => void setTimeout(() => reportError(new Error('Out of memory'))));
  await expect(page.getByText(/worker stopped.*reload the page/).first()).toBeVisible();
  await page.goto(TASK);
  await runToScore(page);
  await expectHistory(page, [/bm25/, /scout.*Failed/, /bm25/]);
});

test('full storage refuses a repository and a trace, and keeps what it has', async ({ page, context }) => {
  await page.goto(TASK);
  await runToScore(page);
  const before = await storedRows(page);
  await context.addInitScript(() => {
    IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await page.goto(TASK);
  await page.reload();
  await runToScore(page);
  await expect(page.getByRole('alert')).toContainText(/not saved.*storage is full/);

  await context.route('**/assets/tools-*.js', async (route) => {
    const response = await route.fetch();
    const fillUp = `IDBObjectStore.prototype.put = () => { throw new DOMException('Full', 'QuotaExceededError'); };`;
    await route.fulfill({ response, body: fillUp + (await response.text()) });
  });
  await page.goto('./#/explore?task=own');
  await page.getByLabel('Choose an archive').setInputFiles(zipOf('shop', { 'tax.py': 'VAT = 19\n' }));
  await expect(page.getByRole('alert')).toContainText('storage is full');
  expect(await storedRows(page)).toEqual(before);
});

test('with no IndexedDB, each screen that needs it says so', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  for (const screen of ['history', 'experiments', 'compare', 'library']) {
    await page.goto(`./#/${screen}`);
    await expect(page).toHaveTitle(new RegExp(screen, 'i'));
    await expect(page.getByText('storage cannot be used').first(), screen).toBeVisible();
  }
});

test('an upgrade that another tab holds up says so, and goes on when that tab closes', async ({
  page,
  context,
}) => {
  const sleeper = await context.newPage();
  await sleeper.goto('./icon.svg');
  await sleeper.evaluate(async () => {
    const opening = indexedDB.open('dowser', 1);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    Object.assign(window, { held: opening.result });
  });
  await page.goto(TASK);
  await expect(storageNotice(page)).toContainText('Waiting for another Dowser tab');

  await sleeper.close();
  await runToScore(page);
  await expect(storageNotice(page)).toBeHidden();
  await expectHistory(page, [/bm25/]);
});

test('a tab lets a newer one upgrade the storage, says so, and keeps saving', async ({ page, context }) => {
  await page.goto(TASK);
  await runToScore(page);
  const newer = await context.newPage();
  await newer.goto('./icon.svg');
  await newer.evaluate(async () => {
    const opening = indexedDB.open('dowser', 1000);
    opening.onupgradeneeded = () => opening.result.createObjectStore('future');
    await new Promise((resolve) => (opening.onsuccess = resolve));
  });
  await expect(storageNotice(page)).toContainText('has upgraded the storage');

  await page.goto(TASK.replace('01', '02'));
  await expect(panel(page, 'Score')).toBeHidden();
  await runToScore(page);
  await expectHistory(page, [/axios-02/, /axios-01/]);
});
