import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { datasetIdOf } from '../../src/datasets/dataset.ts';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { test as base, expect } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import { serveOnLoopback } from '../support/endpoint.ts';
import { accessibilityFaults, button, panel, runToScore } from '../support/explore-page.ts';
import { allowanceUsedUp, serveGitHub, useAsGitHub } from '../support/github-trees.ts';
import { downloadBy, fileOf, storedRows, withoutStarterSnapshots } from '../support/library.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { shopHistory } from '../support/shop-history.ts';
import { snapshotOf } from '../support/snapshots.ts';
import { writeFiles } from '../support/write-files.ts';

type Shop = ReturnType<typeof shopHistory>;

const test = base.extend<{ shop: Shop; github: Awaited<ReturnType<typeof serveGitHub>> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  shop: ({}, use, { outputDir }) => {
    const shop = shopHistory(`${outputDir}/shop`);
    writeFiles(outputDir, {
      'set/tasks.jsonl': toJsonLines(shop.tasks),
      'set/labels.jsonl': toJsonLines(shop.labels),
      'dirs.json': '{"acme/shop": "shop"}',
    });
    return use(shop);
  },

  github: async ({ context, shop }, use) => {
    const github = await serveGitHub(shop.folder);
    await useAsGitHub(context, github.addresses);
    await use(github);
    await context.unrouteAll({ behavior: 'ignoreErrors' });
    await github.close();
  },
});

const beside = ({ folder }: Shop, name: string) => join(dirname(folder), name);
const snapshots = (page: Page) => page.getByRole('group', { name: /^Snapshots of/ });

const showLibrary = (page: Page, query = '') => page.goto(`/#/library${query}`);

const showDataset = (page: Page, { tasks }: Shop) =>
  showLibrary(page, `?shelf=dataset&dataset=${datasetIdOf({ tasks, labels: [] })}`);

async function importFiles(page: Page, files: Parameters<Page['setInputFiles']>[1]) {
  await showLibrary(page);
  await page.getByLabel('Import a dataset').setInputFiles(files);
}

async function importTasks(page: Page, shop: Shop) {
  await importFiles(page, [beside(shop, 'set/tasks.jsonl'), beside(shop, 'set/labels.jsonl')]);
  await expect(page.getByText(/^Imported/)).toBeVisible();
  await showDataset(page, shop);
  await expect(snapshots(page)).toContainText('0 of 3 tasks');
}

async function packOf(shop: Shop, ...flags: string[]) {
  const args = ['pack', '--dataset', 'set', '--git-dirs', 'dirs.json', '--out', 'set.dowser', ...flags];
  expect(await dowser(args, { cwd: dirname(shop.folder) })).toMatchObject({ code: 0 });
  return { name: 'set.dowser', mimeType: '', buffer: readFileSync(beside(shop, 'set.dowser')) };
}

const storedBlobCount = async (page: Page) =>
  (await storedRows(page)).packs.flatMap(({ blobs }) => blobs).length;

/** Each blob is stored once, and the second commit opens with its own files. */
async function expectWholeHistory(page: Page, shop: Shop) {
  await expect(snapshots(page)).toContainText('3 of 3 tasks');
  expect(await storedBlobCount(page)).toBe(16);
  const { snapshot } = (await storedRows(page)).commits.find(({ commit }) => commit === shop.commits[1]);
  await page.goto(`/#/explore?task=own&snapshot=${snapshot}&file=lib/tax.py`);
  await expect(panel(page, 'File')).toContainText('VAT = 20');
}

test.beforeEach(withoutStarterSnapshots);

test("imports a hosted pack, whose snapshots stay off the user's own list", async ({ page, shop }) => {
  const { buffer } = await packOf(shop);
  const host = await serveOnLoopback((_, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(buffer),
  );
  await showLibrary(page);
  await page.getByLabel('Link to a pack').fill(`${host.url}/set.dowser`);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Imported set: 3 tasks')).toBeVisible();
  await host.close();
  await showDataset(page, shop);
  await expectWholeHistory(page, shop);

  shop.git('archive', '--prefix=mine/', '-o', '../mine.zip', shop.commits[0]);
  await page.reload();
  await addArchive(page, { name: 'mine.zip', mimeType: '', buffer: readFileSync(beside(shop, 'mine.zip')) });
  await expect(page.getByRole('radiogroup', { name: 'Your repositories' }).getByRole('radio')).toHaveCount(1);
  await button(page, 'Delete mine').click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('radio', { name: 'mine' })).toBeHidden();
  await showDataset(page, shop);
  await expect(snapshots(page)).toContainText('3 of 3 tasks');

  await showLibrary(page, '?shelf=snapshots');
  await button(page, 'Delete acme/shop').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => storedRows(page)).toMatchObject({ commits: [], listings: [], packBytes: [] });
});

test('a damaged pack leaves storage as it was', async ({ page, shop }) => {
  await importFiles(page, await packOf(shop, '--limit', '1'));
  await expect(page.getByText('Imported set: 1 task')).toBeVisible();
  const before = await storedRows(page);

  const pack = await packOf(shop);
  // This spoils the last commit's history, so every commit's files have been stored by the time it is found.
  const indexStart = Number(/index (\d+)\n$/.exec(pack.buffer.toString('latin1'))[1]);
  await importFiles(page, {
    ...pack,
    buffer: Buffer.from(pack.buffer).fill(0, indexStart - 12, indexStart - 4),
  });
  await expect(page.getByRole('alert')).toContainText(`${shop.commits[2].slice(0, 7)} cannot be unpacked`);
  await importFiles(page, { ...pack, buffer: pack.buffer.subarray(0, -100) });
  await expect(page.getByRole('alert')).toContainText('its end is missing');
  expect(await storedRows(page)).toEqual(before);
});

test('reads commits from a clone, and says what a poor one lacks', async ({ page, shop }) => {
  await importTasks(page, shop);
  const choose = (name: string) =>
    page.getByLabel('Local clone of acme/shop').setInputFiles(beside(shop, name));
  shop.git('clone', '--bare', '--filter=blob:none', `file://${shop.folder}`, '../partial');
  shop.git('clone', '--bare', '--depth=1', `file://${shop.folder}`, '../shallow');

  await choose('set');
  await expect(snapshots(page).getByRole('alert')).toContainText('set is not a git clone');
  await choose('partial');
  await expect(snapshots(page)).toContainText('The clone is partial');
  expect((await storedRows(page)).snapshots).toEqual([]);
  await choose('shallow');
  await expect(snapshots(page)).toContainText('It is a shallow clone');
  await expect(snapshots(page)).toContainText('1 of 3 tasks');
  expect(await accessibilityFaults(page)).toEqual([]);
  await choose('shop');
  await expectWholeHistory(page, shop);
});

test("a task has its own commit's history, even where a later commit has the same files", async ({
  page,
  shop,
}) => {
  for (const rate of [21, 20]) {
    writeFiles(shop.folder, { 'lib/tax.py': `VAT = ${rate}\n` });
    shop.git('commit', '--all', '--message', `Set the VAT to ${rate}`);
  }
  shop.tasks[0] = { ...shop.tasks[1], instance_id: 'shop-1', base_commit: shop.git('rev-parse', 'HEAD') };
  shop.tasks[2].problem_statement = 'The VAT is wrong';
  writeFiles(dirname(shop.folder), { 'set/tasks.jsonl': toJsonLines(shop.tasks) });
  const dataset = datasetIdOf({ tasks: shop.tasks, labels: shop.labels });
  const expectSteps = (text: string) => expect(panel(page, 'Steps')).toContainText(text);
  async function scout(task: string, step: string) {
    await page.goto(`/#/explore?task=${task}&dataset=${dataset}&explorer=scout`);
    await runToScore(page);
    await expectSteps(step);
  }

  await importFiles(page, await packOf(shop, '--no-history'));
  await expect(page.getByText('Imported set: 3 tasks')).toBeVisible();
  await page.goto('/#/explore?task=own&explorer=scout');
  await page.getByLabel('Choose a folder').setInputFiles(shop.folder);
  await page.getByLabel('Your issue').fill('The VAT is wrong');
  await expect(page.getByRole('radio', { name: 'shop' })).toBeChecked();
  await button(page, 'Run').click();
  await expectSteps('Asked scout, with 5 commits');
  await scout('shop-3', 'Asked scout: ');

  await showDataset(page, shop);
  await page.getByLabel('Git history of acme/shop').setInputFiles(shop.folder);
  await expect(snapshots(page)).toContainText('Stored 3 snapshots');
  await expect(snapshots(page)).not.toContainText('No git history');
  await scout('shop-1', 'Asked scout, with 5 commits');
  await scout('shop-3', 'Asked scout, with 3 commits');

  const { histories, historyParts } = await storedRows(page);
  await showLibrary(page, '?shelf=storage');
  const backup = await downloadBy(page, 'Back up');
  await showLibrary(page, '?shelf=snapshots');
  for (const name of ['shop', 'acme/shop']) {
    await button(page, `Delete ${name}`).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await expect.poll(async () => (await storedRows(page)).histories.length).toBe(name === 'shop' ? 3 : 0);
  }
  expect((await storedRows(page)).historyParts).toEqual([]);

  await importFiles(page, await packOf(shop));
  await expect
    .poll(async () => (await storedRows(page)).histories)
    .toEqual(histories.filter(({ commit }) => commit !== 'own folder'));
  await showLibrary(page, '?shelf=storage');
  await page.getByLabel('Restore a backup').setInputFiles(fileOf('backup.tar.gz', backup));
  await expect.poll(() => storedRows(page)).toMatchObject({ histories, historyParts });
});

test('matches dropped archives to their commits', async ({ page, context, shop }) => {
  await importTasks(page, shop);
  await button(page, 'Archives of acme/shop').click();
  await expect(page.getByRole('link', { name: shop.commits[0].slice(0, 7) })).toHaveAttribute(
    'href',
    `https://github.com/acme/shop/archive/${shop.commits[0]}.zip`,
  );
  await page
    .getByLabel('Add archives')
    .setInputFiles([zipOf('shop-main', { a: '' }), zipOf('shop-abcdef0', { a: '' })]);
  await expect(snapshots(page)).toContainText(
    'shop-main.zip: Nothing in it or in its name says which commit',
  );
  await expect(snapshots(page)).toContainText('abcdef0, which none of these tasks starts from');

  const files = ['a.zip', 'b.tar.gz', 'c.zip'].map((name) => beside(shop, name));
  for (const [at, file] of files.entries())
    shop.git('archive', '--prefix=shop/', '-o', file, shop.commits[at]);
  await page.getByText('Snapshots are here').hover();
  const { x, y, height } = await page.getByText('Snapshots are here').boundingBox();
  const data = { items: [], files, dragOperationsMask: 1 };
  const browser = await context.newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: x + height, y: y + height / 2, data });
  await expectWholeHistory(page, shop);
});

test("Run shows the size of a task's snapshot, then downloads it and runs", async ({
  page,
  shop,
  github,
}) => {
  await importTasks(page, shop);
  await page.goto(`/#/explore?dataset=${datasetIdOf(shop)}&task=shop-2&explorer=scout`);
  await expect(page.getByText('asks GitHub for its size first')).toBeVisible();
  expect(github.requests).toEqual([]);
  await button(page, 'Run').click();
  await expect(page.getByText('downloads it from GitHub first: up to 119 B')).toBeVisible();
  expect(github.requests).toHaveLength(1);
  await runToScore(page);
  await expect(panel(page, 'Ranking')).toContainText('Found: the fix changed number 1.');
  expect(github.requests.filter(({ url }) => url.startsWith('/api/'))).toHaveLength(1);
});

test('downloads nothing twice from GitHub, through a limit, a cancel and a closed tab', async ({
  page,
  context,
  shop,
  github,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 403/);
  const answered: string[] = [];
  const refuse = (ending: string, refusal: ReturnType<typeof github.intercept>) =>
    (github.intercept = (url) => (url.endsWith(ending) ? refusal : void answered.push(url)));
  const download = (tab: Page) => button(tab, 'Download the rest from GitHub').click();
  await importTasks(page, shop);

  refuse('/old.py', 'hang');
  await download(page);
  await expect.poll(() => storedBlobCount(page)).toBe(13);
  await expect(snapshots(page)).toContainText('0 of 3 tasks');
  await page.close();

  const tab = await context.newPage();
  await showDataset(tab, shop);
  refuse(`${shop.commits[1]}?recursive=1`, allowanceUsedUp(Date.now() + 3_600_000));
  await download(tab);
  await expect(snapshots(tab)).toContainText(/60 requests an hour is used up until \d\d:\d\d/);
  await expect(snapshots(tab)).toContainText('1 of 3 tasks');
  await snapshots(tab).getByRole('button', { name: 'Cancel' }).click();

  refuse('nothing', undefined);
  await tab.getByText('Use a GitHub token').click();
  await tab.getByLabel('GitHub token').fill('sesame');
  await download(tab);
  await expectWholeHistory(tab, shop);

  expect(answered).toHaveLength(3 + 16);
  expect(github.requests.filter(({ authorization }) => authorization === 'Bearer sesame')).toHaveLength(2);
  const kept = [
    await storedRows(tab),
    await tab.evaluate(() => [{ ...localStorage }, { ...sessionStorage }]),
  ];
  expect(JSON.stringify(kept)).not.toContain('sesame');
});

test('opens a snapshot that version 1 of the database stored, and shares its blobs', async ({ page }) => {
  const { id, files } = snapshotOf({ 'a.py': 'first', 'b.py': 'second' });
  await page.goto('/licenses.md');
  await page.evaluate(
    ({ id, files }) => {
      // Dexie's version 1 is IndexedDB's 10.
      const opening = indexedDB.open('dowser', 10);
      opening.onupgradeneeded = () => {
        const add = (name: string, row: object) =>
          opening.result.createObjectStore(name, { keyPath: 'id', autoIncrement: name === 'packs' }).add(row);
        add('snapshots', { id, name: 'old', fileCount: 2, bytes: 11, packIds: [1] });
        add('listings', { id, files });
        add('packs', { blobs: files.map(({ hash, size }) => ({ hash, size })) });
        add('packBytes', { id: 1, bytes: new TextEncoder().encode('firstsecond') });
      };
      return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())));
    },
    { id, files },
  );
  await page.goto(`/#/explore?task=own&snapshot=${id}&file=b.py`);
  await expect(panel(page, 'File')).toContainText('second');
  await expect(page.getByRole('radio', { name: 'old' })).toBeChecked();
  await addArchive(page, zipOf('new', { 'a.py': 'first', 'c.py': 'third' }));
  expect(await storedBlobCount(page)).toBe(3);
});
