import { gunzipSync, gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { packTar, unpackTar, type ParsedTarEntryWithData } from 'modern-tar';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { benchmarkRow } from '../support/benchmarks.ts';
import { expect, test } from '../support/browser.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { addShell, chooseSample, progress } from '../support/experiments-page.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';
import {
  downloadBy,
  fileOf,
  importDataset,
  storedRows,
  withoutStarterSnapshots,
} from '../support/library.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { answer, shellCall } from '../support/replies.ts';
import { expectFirstRunToOpen, storeDatabase } from '../support/stored-formats.ts';

const STORAGE = './#/library?shelf=storage';

async function emptyBrowser(page: Page) {
  await page.goto('./icon.svg');
  await page.evaluate(() => {
    localStorage.clear();
    return new Promise((resolve) => (indexedDB.deleteDatabase('dowser').onsuccess = () => resolve(true)));
  });
}

/** Leaves the browser empty. */
async function makeBackup(page: Page) {
  await storeDatabase(page, 1);
  await importDataset(page, 'bugs.jsonl', toJsonLines([benchmarkRow('a')]));
  await page.evaluate(() =>
    Object.assign(localStorage, {
      'dowser.theme': '"dark"',
      'dowser.issue': '"Theirs"',
      'dowser.token': 'secret',
    }),
  );
  await page.goto(STORAGE);
  const backup = await downloadBy(page, 'Back up');
  const rows = await storedRows(page);
  await emptyBrowser(page);
  return { backup, rows };
}

async function restore(page: Page, backup: Uint8Array) {
  await page.goto(STORAGE);
  await page.getByLabel('Restore a backup').setInputFiles(fileOf('backup.tar.gz', backup));
}

test.use({ changesRoutes: true });

test.beforeEach(withoutStarterSnapshots);

test('a backup restores every row, once, and holds no key', async ({ page }) => {
  const { backup, rows } = await makeBackup(page);
  expect(gunzipSync(backup).includes('secret')).toBe(false);
  await restore(page, backup);
  await expect(page.getByText('Restored 1 dataset, 1 snapshot, 1 run and 2 settings.')).toBeVisible();
  expect(await storedRows(page)).toEqual(rows);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await restore(page, backup);
  await expect(page.getByText('is here already')).toBeVisible();
  expect(await storedRows(page)).toEqual(rows);
});

test('a restore keeps what is there, whose packs have the same numbers', async ({ page }) => {
  const { backup } = await makeBackup(page);
  await page.goto('./#/explore?task=own');
  await addArchive(page, zipOf('till', { 'cart.py': 'items = []\n', 'pay.py': 'TIP = 10\n' }));
  await page.getByLabel('Your issue').fill('Mine');
  const ownAddress = page.url();

  await restore(page, backup);
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(panel(page, 'Backup')).toBeVisible();
  expect((await storedRows(page)).packs.map(({ blobs }) => blobs.length)).toEqual([2, 1]);
  await expectFirstRunToOpen(page);
  await page.goto(`${ownAddress}&file=pay.py`);
  await expect(page.getByText('TIP = 10')).toBeVisible();
  await expect(page.getByLabel('Your issue')).toHaveValue('Mine');
});

test('an experiment with a model comes back whole, without the key', async ({ page, context }) => {
  await context.unroute('**/snapshots/*.zip');
  const endpoint = await startEndpoint(['Hello', shellCall('ls'), answer('package.json')], {
    apiKey: 'sesame',
  });
  await page.goto('./#/experiments');
  await chooseSample(page, 1);
  await addShell(page, endpoint.url, 'sesame');
  await button(page, 'Start').click();
  await expect(progress(page)).toContainText(/Finished.*2 of 2 runs/s);
  await endpoint.close();
  const address = page.url();
  await page.goto(STORAGE);
  const backup = await downloadBy(page, 'Back up');
  expect(gunzipSync(backup).includes('sesame')).toBe(false);

  await emptyBrowser(page);
  await restore(page, backup);
  await expect(page.getByText('1 experiment, 2 results, 2 runs')).toBeVisible();
  await page.goto(address);
  await expect(progress(page)).toContainText(/Finished.*2 of 2 runs/s);
});

test('a damaged backup changes nothing', async ({ page }) => {
  const { backup } = await makeBackup(page);
  const entries = await unpackTar(gunzipSync(backup));
  const without = async (name: string) =>
    gzipSync(await packTar(entries.filter(({ header }) => header.name !== name)));
  const edit = ({ header, data }: ParsedTarEntryWithData, from: string, to: string) => ({
    header,
    body: Buffer.from(Buffer.from(data).toString('latin1').replace(from, to), 'latin1'),
  });
  const edited = async (from: string, to: string) =>
    gzipSync(await packTar(entries.map((entry) => edit(entry, from, to))));
  // Uncompressed, so that only the checksum at the very end can tell.
  const flipped = gzipSync(gunzipSync(backup), { level: 0 });
  flipped[flipped.indexOf('VAT = 19')] ^= 1;

  await page.goto(STORAGE);
  for (const [file, message] of [
    [flipped, 'damaged or cut short'],
    [Buffer.from('{}'), 'not a Dowser backup'],
    [backup.subarray(0, -10), 'damaged or cut short'],
    [await edited('"version":3', '"version":4'), 'from a newer release'],
    [await without('packBytes/0'), 'rows of packBytes are missing'],
    [await edited('"packIds":[1]', '"packIds":[7]'), "a snapshot's files are missing"],
    [await edited('"gold_files"', '"gold_filez"'), 'a row of datasetContents is not valid'],
  ] as const) {
    await restore(page, file);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  expect(Object.values(await storedRows(page)).flat()).toEqual([]);
  expect(await page.evaluate(() => localStorage.getItem('dowser.theme'))).toBeNull();
});

test('a restore that fills the storage half-way changes nothing', async ({ page, context }) => {
  const { backup } = await makeBackup(page);
  await context.route('**/assets/library-*.js', async (route) => {
    const response = await route.fetch();
    const fillUp = `{ const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...row) {
        if (this.name === 'datasetContents') throw new DOMException('Full', 'QuotaExceededError');
        return put.apply(this, row);
      }; }`;
    await route.fulfill({ response, body: fillUp + (await response.text()) });
  });
  await restore(page, backup);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  expect(Object.values(await storedRows(page)).flat()).toEqual([]);
});
