import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { formatBytes } from '../../src/text/format.ts';
import { ADDING_PATCH, benchmarkRow, hubServing, parquetOf } from '../support/benchmarks.ts';
import { expect } from '../support/browser.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';
import {
  downloadBy,
  fileOf,
  importDataset,
  storedRows,
  withoutStarterSnapshots,
} from '../support/library.ts';
import { SHELL_EXPLORER, test } from '../support/model-hub.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';
import { writeFiles } from '../support/write-files.ts';

const ROWS = [benchmarkRow('a'), benchmarkRow('b'), benchmarkRow('c', { patch: ADDING_PATCH })];
const JSONL = toJsonLines(ROWS);

const item = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

async function confirmDeleting(page: Page, name: string, consequence: string) {
  await button(page, `Delete ${name}`).click();
  await expect(page.getByRole('dialog')).toContainText(consequence);
  await button(page, 'Delete').click();
}

test.beforeEach(withoutStarterSnapshots);

test('imports a spreadsheet as it does a clean file, and is untouched by a broken one', async ({ page }) => {
  await importDataset(page, 'shop.jsonl', JSONL);
  const clean = await storedRows(page);
  const csv = `Our tasks\n\n${Papa.unparse(ROWS, { delimiter: ';', newline: '\n' })}`.replace('repo', 'Repo');
  // Only the very same dataset is taken for the stored one, and so keeps its name.
  await page.reload();
  const sheet = Buffer.from(`\ufeff${csv.replaceAll('\n', '\r\n')}`, 'utf16le');
  await page.getByLabel('Import a dataset').setInputFiles(fileOf('sheet.csv', sheet));
  await expect(page.getByText('Imported shop:')).toBeVisible();
  const stored = await storedRows(page);
  expect(stored.datasetContents).toEqual(clean.datasetContents);

  await page.getByLabel('Import a dataset').setInputFiles(fileOf('bad.jsonl', JSONL + JSONL));
  await expect(page.getByRole('alert')).toHaveText('bad.jsonl: line 4 repeats the id "a" of line 1.');
  expect(await storedRows(page)).toEqual(stored);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("shows a dataset's exclusions, renames it, and exports what it can import", async ({ page }) => {
  await importDataset(page, 'shop.jsonl', JSONL);
  await page.getByRole('link', { name: 'shop' }).click();
  await page.reload();
  await expect(panel(page, 'Exclusions')).toContainText('The fix adds a file: new.py');
  await page.getByLabel('Dataset name').fill('till');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'till')).toContainText('2 labels');
  expect(await accessibilityFaults(page)).toEqual([]);

  const { datasetContents } = await storedRows(page);
  const zip = await downloadBy(page, 'Export');
  expect(strFromU8(unzipSync(zip)['labels.jsonl'])).toBe(toJsonLines(datasetContents[0].labels));
  await importDataset(page, 'till.zip', zip);
  expect((await storedRows(page)).datasetContents).toEqual(datasetContents);

  await page.getByRole('link', { name: 'Show it' }).click();
  await page.getByRole('link', { name: 'Explore a task' }).click();
  await expect(panel(page, 'Issue')).toContainText(ROWS[0].repo);
});

test('takes a dropped folder, and keeps the labels when its tasks come again alone', async ({
  page,
  context,
}, { outputDir }) => {
  const tasks = toJsonLines([
    {
      instance_id: 'a',
      repo: 'acme/shop',
      base_commit: 'abc',
      problem_statement: 'Fix tax',
      text_from: 'commit',
    },
  ]);
  const labels = toJsonLines([{ instance_id: 'a', gold_files: ['tax.py'] }]);
  writeFiles(outputDir, {
    'mined/tasks.jsonl': tasks,
    'mined/labels.jsonl': labels,
    'mined/notes.json': '?',
    'bare/tasks.jsonl': tasks,
  });
  await page.goto('./#/library');
  await expect(item(page, 'Starter')).toBeVisible();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [`${outputDir}/mined`], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await expect(item(page, 'mined')).toContainText('1 task');

  await page.reload();
  await page.getByLabel('Choose a folder').setInputFiles(`${outputDir}/bare`);
  await page.getByRole('link', { name: 'Show it' }).click();
  await expect(panel(page, 'mined')).toContainText(/commit message.*1 label/s);
});

test('downloads from the catalogue, with progress, a cancel and clear errors', async ({
  page,
  hub,
  expectedErrors,
}) => {
  const parquet = parquetOf(
    ROWS.map((row) => ({ ...row, edit_functions: ['tax.py:rate'], category: 'Bug Report' })),
  );
  const serve = hubServing({ 'data/test-00000-of-00001.parquet': parquet });
  expectedErrors.push(/404/);
  await page.goto('./#/library');
  await button(page, 'Download Loc-Bench').click();
  await expect(page.getByRole('alert')).toContainText('HTTP 404');

  let hungUp = false;
  hub.respond = (response, path) =>
    path.startsWith('/content/')
      ? response.on('close', () => (hungUp = true)).write(parquet.subarray(0, 500))
      : serve(response, path);
  await button(page, 'Download Loc-Bench').click();
  await expect(page.getByText('500 B of')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect.poll(() => hungUp).toBe(true);
  expect((await storedRows(page)).datasets).toEqual([]);

  hub.respond = serve;
  await button(page, 'Download Loc-Bench').click();
  await page.getByRole('link', { name: 'Show it' }).click();
  await expect(panel(page, 'Loc-Bench')).toContainText(/Chen et al.*3 tasks.*Bug Report: 3/s);
});

test('the task list gets real issues in one click, and says how much their code is', async ({
  page,
  hub,
}) => {
  const rows = [benchmarkRow('django-1'), benchmarkRow('flask-1', { repo: 'pallets/flask' })];
  hub.respond = hubServing({ 'data/test-00000-of-00001.parquet': parquetOf(rows) });
  await page.goto('./#/explore');
  await page.getByRole('button', { name: /^Task/ }).click();
  await button(page, 'Get 60 issues that people wrote').click();
  await expect(page.getByRole('combobox', { name: 'Dataset' })).toContainText('Small repositories (1)');
  await page.getByRole('button', { name: /^flask-1/ }).click();
  await expect(page.getByText('downloads it from GitHub first: up to 1.6 MB')).toBeVisible();
});

test('deletes a dataset with its experiments, but not while one runs', async ({ page }) => {
  await importDataset(page, 'shop.jsonl', JSONL);
  const [{ id: datasetId }] = (await storedRows(page)).datasets;
  const rows = {
    experiments: { id: 'e', datasetId },
    resultSets: { id: 's', datasetId, experimentId: 'e' },
    results: { resultSetId: 's', taskId: 'a', repeat: 0 },
  };
  const running = await page.evaluateHandle(async (rows) => {
    const opening = indexedDB.open('dowser');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(Object.keys(rows), 'readwrite');
    for (const [table, row] of Object.entries(rows)) transaction.objectStore(table).add(row);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    return new Promise<{ stop: () => void }>((resolve) =>
      navigator.locks.request('dowser-experiment:e', () => new Promise<void>((stop) => resolve({ stop }))),
    );
  }, rows);

  const before = await storedRows(page);
  await confirmDeleting(page, 'shop', 'Its 1 experiment and 1 result go with it');
  await expect(page.getByRole('alert')).toContainText('Pause it first');
  expect(await storedRows(page)).toEqual(before);

  await running.evaluate(({ stop }) => stop());
  await confirmDeleting(page, 'shop', 'Its snapshots stay');
  await expect(item(page, 'shop')).toHaveCount(0);
  expect(Object.values(await storedRows(page)).flat()).toEqual([]);
});

test('lists snapshots and models with their sizes, and deletes them', async ({ page, hub, picker }) => {
  await page.goto('./#/explore?task=own');
  await addArchive(page, zipOf('shop', { 'tax.py': 'VAT = 19\n', 'copy.py': 'VAT = 19\n' }));
  const gguf = tinyGguf();
  hub.respond = (response) => response.end(gguf);
  await page.goto(`${SHELL_EXPLORER}&task=own`);
  await picker.open('Catalogue');
  await picker.button('Download SmolLM2 360M').click();
  await expect(picker.dialog.getByRole('status')).toContainText(/reads [\d,.]+ and writes/);

  await page.goto('./#/library?shelf=snapshots');
  await expect(item(page, 'shop')).toContainText(/2 files\s+9 B/);
  await confirmDeleting(page, 'shop', 'Runs on it stay');
  await expect(item(page, 'No snapshots yet')).toBeVisible();
  expect((await storedRows(page)).packBytes).toEqual([]);

  await page.getByRole('radio', { name: 'Models' }).check();
  await expect(item(page, 'SmolLM2 360M (GGUF)')).toContainText(formatBytes(gguf.length));
  await confirmDeleting(page, 'SmolLM2 360M (GGUF)', 'It is unloaded');
  await expect(item(page, 'No models yet')).toBeVisible();
});
