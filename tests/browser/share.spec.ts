import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { packToken, unpackToken } from '../../src/share/link/token.ts';
import { expect, test as base } from '../support/browser.ts';
import { serveOnLoopback, startEndpoint } from '../support/endpoint.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { answer, shellCall } from '../support/replies.ts';

/** `page` is the guarded profile, so it is the one that opens links. `sender` is another, and makes them. */
const test = base.extend<{ sender: Page }>({
  async sender({ browser, baseURL }, use) {
    const profile = await browser.newContext({ baseURL, serviceWorkers: 'block' });
    await use(await profile.newPage());
    await profile.close();
  },
});

const SHOP = { 'lib/tax.py': 'def rate(country):\n    return VAT[country]\n', 'lib/cart.py': 'total = 0\n' };
const V1 = readFileSync('tests/fixtures/link-v1.txt', 'utf8').trim().replace(/^.*#/, '/#');

const banner = (page: Page) => panel(page, 'Shared with you');
const linkField = (page: Page, name = 'Link') => page.getByRole('textbox', { name, exact: true });
const fingerprintIn = async (page: Page) => /(\w{4}-){2}\w{4}/.exec((await banner(page).textContent())!)?.[0];

async function connect(page: Page, url: string) {
  const picker = new ModelPicker(page);
  await picker.connect(url, { apiKey: 'secret-key' });
  await expect(picker.loaded).toBeAttached();
  await expect(picker.dialog).toBeHidden();
}

/** The number of records in every database, and of settings. */
function storedCount(page: Page) {
  return page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    let count = localStorage.length;
    for (const { name = '' } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const table of database.objectStoreNames)
        count += await done(database.transaction(table).objectStore(table).count());
      database.close();
    }
    return count;
  });
}

test('a link from one profile matches in a clean one, stores nothing, and can be run', async ({
  page,
  sender,
}) => {
  const search = shellCall('grep -rl isAxiosError lib');
  const endpoint = await startEndpoint([
    'Hello',
    search,
    answer('lib/axios.js'),
    search,
    answer('lib/core/AxiosError.js'),
  ]);
  await sender.goto('/#/explore?task=axios-01&explorer=agent');
  await connect(sender, endpoint.url);
  await runToScore(sender);
  await button(sender, 'Share this run').click();
  const link = await linkField(sender).inputValue();
  const offer = sender.getByRole('dialog');
  await expect(offer).toContainText('opens on this computer only');
  expect(await accessibilityFaults(sender)).toEqual([]);

  await page.goto(link);
  await expect(banner(page)).toContainText('Tool results match');
  await expect(banner(page)).toContainText("the sender's claim, so a link is no proof for grading");
  await expect(panel(page, 'Ranking')).toContainText('Missed');
  const fingerprint = await fingerprintIn(page);
  await expect(offer).toContainText(`Fingerprint ${fingerprint}`);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await storedCount(page)).toBe(0);
  expect(endpoint.requests).toHaveLength(3);

  const [start = '', token = ''] = link.split('=');
  expect(unpackToken(token)).not.toMatch(/secret-key|127\.0\.0\.1/);
  await page.goto(
    `${start}=${packToken(unpackToken(token).replaceAll('lib/axios.js', 'lib/core/AxiosError.js'))}`,
  );
  await expect(panel(page, 'Ranking')).toContainText('Found');
  expect(await fingerprintIn(page)).not.toBe(fingerprint);

  await connect(page, endpoint.url);
  await button(page, 'Run this yourself').click();
  await expect(page.getByRole('article', { name: /^Yours/ })).toContainText('Answered');
  await expect(page.getByRole('article', { name: /^Shared/ })).toBeVisible();
  expect(await storedCount(page)).toBeGreaterThan(0);

  await offer.getByLabel('Public address').fill('example.org/dowser');
  await button(sender, 'Use it').click();
  await expect(linkField(sender)).toHaveValue(`https://example.org/dowser/#/link?s=${token}`);
  await expect(offer).not.toContainText('this computer only');
  await endpoint.close();
});

test('a file is fetched only on a click, and a changed snapshot shows the step', async ({ page, sender }) => {
  const endpoint = await startEndpoint([
    'Hello',
    shellCall('ls lib'),
    shellCall('cat lib/tax.py'),
    answer('lib/tax.py'),
  ]);
  await sender.goto('/#/explore?task=own&explorer=shell');
  await addArchive(sender, zipOf('shop', SHOP));
  await sender.getByLabel('Your issue').fill('The VAT rate is wrong');
  await connect(sender, endpoint.url);
  await button(sender, 'Run').click();
  await expect(rankedFiles(sender)).toHaveCount(1);
  await endpoint.close();

  await goTo(sender, 'History');
  await expect(sender.getByRole('table')).toBeVisible();
  await button(sender, 'Share this run').click();
  await expect(sender.getByRole('dialog')).toContainText('Tool results hold source code');
  await sender.getByLabel('Include the tool results').check();
  const [download] = await Promise.all([
    sender.waitForEvent('download'),
    sender.getByRole('button', { name: 'Save as a file' }).click(),
  ]);
  const file = readFileSync(await download.path());
  let fetches = 0;
  const host = await serveOnLoopback((_, response) => {
    fetches++;
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(file);
  });
  await sender.getByText('Make a short link to the file').click();
  await sender.getByLabel('Its address').fill(`${host.url}/run.json`);

  await page.goto(await linkField(sender, 'Link to the file').inputValue());
  await expect(page.getByText('Nothing has been fetched')).toBeVisible();
  expect(fetches).toBe(0);
  await button(page, 'Fetch the file').click();
  await expect(banner(page)).toContainText('Not checked');
  await page.getByText('$ cat lib/tax.py').click();
  await expect(page.getByText('return VAT[country]')).toBeVisible();
  await host.close();

  await page
    .getByLabel('Choose an archive')
    .setInputFiles(zipOf('shop', { ...SHOP, 'lib/tax.py': 'pass\n' }));
  await expect(banner(page)).toContainText('Step 2 differs');
  await expect(panel(page, 'Steps')).toContainText("The tool's result here is not the sender's");
  await page.getByLabel('Choose an archive').setInputFiles(zipOf('shop', SHOP));
  await expect(banner(page)).toContainText('Tool results match');
});

test('only a run that was started from a link is shown beside it as yours', async ({ page }) => {
  const [link, yours] = ['/#/link?run=bm25/axios-02', page.getByRole('article', { name: /^Yours/ })];
  await page.goto('/#/explore?task=axios-02&explorer=bm25');
  await runToScore(page);
  await page.goto(link);
  await expect(banner(page)).not.toContainText('Replaying');
  await expect(page.getByRole('article')).toHaveCount(0);

  await button(page, 'Run this yourself').click();
  await expect(yours).toContainText('Answered');
  await goTo(page, 'History');
  await page.goBack();
  await expect(yours).toBeVisible();
});

test('a shared file that a reload has closed is asked for again', async ({ page }) => {
  await page.goto('/#/link?file=index.js');
  await expect(page.getByRole('status').filter({ hasText: 'Open it again' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.getByLabel('Open a file').setInputFiles('tests/fixtures/link-v1.txt');
  await expect(panel(page, 'File')).toContainText('index.js');
});

test('a damaged link says so, and one that was encoded twice or wrapped opens', async ({ page }) => {
  const damaged = {
    'cut off': V1.slice(0, 400),
    mangled: `${V1.slice(0, 400)}${V1.slice(400).toLowerCase()}`,
    'limit of 20 MB': `/#/link?s=${packToken(' '.repeat(21e6))}`,
    'is not valid': `/#/link?s=${packToken(`{"kind":"run","spec":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)}`,
    'no recorded run': '/#/link?run=bm25/axi',
  };
  for (const [message, link] of Object.entries(damaged)) {
    await page.goto(link);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await page.getByLabel('Paste a link').fill(V1.replace(/.{70}/g, '$&\n> '));
  await button(page, 'Open the link').click();
  await expect(panel(page, 'Ranking')).toContainText('Found');

  await page.goto('/#/link');
  await expect(banner(page)).toBeHidden();
  await page.goto(`/#${encodeURIComponent(encodeURIComponent(V1.slice(2)))}`);
  await expect(panel(page, 'Ranking')).toContainText('Found');
});

test('a set-up and a comparison travel by link', async ({ page, sender }) => {
  await sender.goto('/#/experiments');
  await sender.getByRole('radio', { name: 'A sample' }).check();
  await sender.getByLabel('Size').fill('2');
  await sender.getByLabel('Size').blur();
  await button(sender, 'Share this set-up').click();
  const setup = await linkField(sender).inputValue();
  expect(setup.length).toBeLessThan(150);
  await button(sender, 'Show it large').click();
  expect((await button(sender, 'Close the large code').boundingBox())?.height).toBeGreaterThan(650);
  await button(sender, 'Close the large code').click();

  await page.goto(setup);
  await expect(button(page, 'Use this set-up')).toBeEnabled();

  await sender.keyboard.press('Escape');
  await button(sender, 'Start').click();
  await expect(sender.getByText('2 of 2 runs')).toBeVisible();
  await sender.getByRole('main').getByRole('link', { name: 'Compare', exact: true }).click();
  await button(sender, 'Share this comparison').click();
  await page.goto(await linkField(sender).inputValue());
  await expect(banner(page)).toContainText('Scored afresh');
  await expect(panel(page, 'Table')).toContainText('scout');
  expect(await storedCount(page)).toBe(0);
  await button(page, 'Add to my results').click();
  await expect(page.getByRole('checkbox', { name: /scout.*\(shared\)/ })).toBeVisible();

  await page.goto(setup);
  await button(page, 'Use this set-up').click();
  await expect(page.getByText('1 explorer × 2 tasks × 1 repeat')).toBeVisible();
});
