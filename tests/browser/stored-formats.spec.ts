import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { progress } from '../support/experiments-page.ts';
import { panel, runToScore } from '../support/explore-page.ts';
import { storedRows, withoutStarterSnapshots } from '../support/library.ts';
import { expectFirstRunToOpen, ROWS_BY_VERSION, storeDatabase } from '../support/stored-formats.ts';

const { datasets, experiments, pairedRecords, runs } = ROWS_BY_VERSION[3];
const [{ id: dataset }] = datasets;

async function expectExperimentToOpen(page: Page) {
  await page.goto(`./#/experiments?dataset=${dataset}&experiment=${experiments[0].id}`);
  await expect(progress(page)).toContainText(/Finished.*4 of 4 runs/s);
  const { id, spec } = runs.find(({ spec }) => spec.explorer === 'shell');
  await page.goto(`./#/explore?dataset=${dataset}&task=${spec.task.id}&run=${id}`);
  await expect(panel(page, 'Score')).toBeVisible();
  await expect(page.getByText('cat lib/tax.py')).toBeVisible();
}

async function expectPairsToOpen(page: Page) {
  await page.goto(`./#/pairs?paired=${pairedRecords[0].id}`);
  await page.getByRole('button', { name: /^task-1/ }).click();
  await expect(page.getByRole('article', { name: 'Messy' })).toContainText('lib/tax.js');
}

test.beforeEach(withoutStarterSnapshots);

for (const [version, expectations] of [
  [1, [expectFirstRunToOpen]],
  [2, [expectExperimentToOpen]],
  [3, [expectExperimentToOpen, expectPairsToOpen]],
] as const) {
  test(`a database of version ${version} opens whole`, async ({ page }) => {
    await storeDatabase(page, version);
    for (const expectation of expectations) await expectation(page);
    expect(await storedRows(page)).toMatchObject({
      results: [],
      pairedRecords: [],
      ...ROWS_BY_VERSION[version],
    });
  });
}

test('a backup of version 1 is restored whole', async ({ page }) => {
  await page.goto('./#/library?shelf=storage');
  await page.getByLabel('Restore a backup').setInputFiles('tests/fixtures/backup-v1.tar.gz');
  await expect(page.getByText(/^Restored/)).toBeVisible();
  expect(await storedRows(page)).toMatchObject(ROWS_BY_VERSION[3]);
  await expectExperimentToOpen(page);
  await expectPairsToOpen(page);
});

test('a pack of version 1 is imported, and its tasks run', async ({ page }) => {
  await page.goto('./#/library');
  await page.getByLabel('Import a dataset').setInputFiles('tests/fixtures/pack-v1.dowser');
  await expect(page.getByText(/^Imported/)).toBeVisible();
  await page.goto(`./#/explore?dataset=${dataset}&task=shop-2&explorer=bm25&file=lib/tax.py`);
  await expect(page.getByText('VAT = 20')).toBeVisible();
  await runToScore(page);
});
