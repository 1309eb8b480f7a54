import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { rowsOf } from '../support/experiments-page.ts';
import { button, panel, rankedFiles } from '../support/explore-page.ts';
import { writeFiles } from '../support/write-files.ts';
import { addArchive, zipOf } from '../support/own-code.ts';

const SHOP = { 'lib/tax.py': 'VAT = 19\n', 'lib/cart.py': 'items = []\n' };

/** The size of each stored pack, straight from IndexedDB. */
function storedPacks(page: Page) {
  return page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('dowser'));
    const packs = await settled(database.transaction('packBytes').objectStore('packBytes').getAll());
    return packs.map(({ bytes }) => bytes.length);
  });
}

test.use({ changesRoutes: true });

test.beforeEach(({ page }) => page.goto('/#/explore?task=own'));

test('ranks a pasted issue against a zip, and keeps both through a reload', async ({ page }) => {
  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toHaveText('Add a repository first.');
  await addArchive(page, zipOf('shop', { ...SHOP, '.git/fix.py': 'VAT = 20' }));
  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toHaveText('The issue is empty.');

  await page.getByLabel('Your issue').fill('The VAT is wrong');
  await page.reload();
  await button(page, 'Run').click();
  await expect(rankedFiles(page)).toHaveText([/lib\/tax\.py/]);
  await expect(panel(page, 'Ranking')).toContainText('no score');
  await button(page, 'Edit').click();
  await expect(page.getByLabel('Your issue')).toHaveValue('The VAT is wrong');
});

for (const how of ['chosen', 'dropped']) {
  test(`reads a ${how} checkout without what it ignores`, async ({ page, context }, { outputDir }) => {
    const folder = `${outputDir}/shop`;
    const many = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`many/${at}.py`, '']));
    writeFiles(folder, { ...SHOP, ...many, '.git/HEAD': 'x', '.gitignore': '.env\n', '.env': 'SECRET' });
    await expect(page.getByLabel('Your issue')).toBeVisible();
    if (how === 'chosen') {
      await page.getByLabel('Choose a folder').setInputFiles(folder);
    } else {
      const browser = await context.newCDPSession(page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
        await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
      }
    }
    await expect(panel(page, 'Repository')).toContainText('123 files');
    await expect(page.getByText('Left out by ignore rules: .env')).toBeVisible();
  });
}

test('refuses a broken archive, and keeps what was there', async ({ page }) => {
  const archive = zipOf('shop', SHOP);
  await addArchive(page, archive);
  await page
    .getByLabel('Choose an archive')
    .setInputFiles({ ...archive, buffer: archive.buffer.subarray(0, 60) });
  await expect(page.getByRole('alert')).toContainText('damaged');
  await expect(panel(page, 'Repository')).toContainText('2 files');
});

test('stores a file that two snapshots share once, and frees it with the last of them', async ({ page }) => {
  await addArchive(page, zipOf('first', SHOP));
  await addArchive(page, zipOf('second', { ...SHOP, 'new.py': 'abc' }));
  expect(await storedPacks(page)).toEqual([20, 3]);

  await button(page, 'Delete first').click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('radio', { name: 'first' })).toBeHidden();
  await page.goto(`${page.url()}&file=lib/tax.py`);
  await page.reload();
  await expect(panel(page, 'File')).toContainText('VAT = 19');
  await button(page, 'Delete second').click();
  await button(page, 'Delete').click();
  await expect.poll(() => storedPacks(page)).toEqual([]);
});

test('shows markup in an issue and a path as text, and loads nothing from it', async ({ page }) => {
  const markup = '<img src=x onerror=console.error(1)>';
  await addArchive(page, zipOf('shop', { [`${markup}.js`]: 'VAT' }));
  await page
    .getByLabel('Your issue')
    .fill(`VAT\n\nA ${markup} ![logo](/logo.png) [click](javascript:alert(1)) **bold** __init__ a*b*c`);
  await button(page, 'Run').click();
  await expect(rankedFiles(page)).toContainText(markup);
  await expect(panel(page, 'Issue')).toContainText(`${markup} [image: logo] click bold __init__ a*b*c`);
  await expect(page.locator('main').locator('img, [href^="javascript"]')).toHaveCount(0);
});

test('a provisional ranking shows while the graph is built, and is no part of the run', async ({
  page,
  context,
}) => {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/tree-sitter-python*', (route) => released.then(() => route.continue()));
  await page.goto('#/explore?task=own');
  await addArchive(page, zipOf('shop', { 'tax.py': 'def levy(): pass', 'cart.py': 'basket = []' }));
  await page.getByLabel('Your issue').fill('The levy is wrong');
  await button(page, 'Run').click();
  const provisional = page.getByRole('list', { name: 'Provisional ranking' });
  await expect(provisional).toHaveText('tax.py');
  expect(JSON.stringify(await rowsOf(page, 'events'))).not.toContain('tax.py');
  release();
  await expect(rankedFiles(page).first()).toContainText('tax.py');
  await expect(provisional).toHaveCount(0);
});
