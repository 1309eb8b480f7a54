import { readdirSync } from 'node:fs';
import { expect, test } from '../support/browser.ts';
import { readLines } from '../support/cli.ts';
import { addResults } from '../support/compare-page.ts';
import { rowsOf } from '../support/experiments-page.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';

const RECORDED = readdirSync('datasets/recorded').filter((name) => !name.endsWith('.md'));
const WHOLE = RECORDED.filter((id) => readLines(`datasets/recorded/${id}/predictions.jsonl`).length === 48);
const SCOUT = readLines('datasets/recorded/scout/predictions.jsonl');

test('the starter set compares the recorded runs, draws a cascade, and opens a run, storing none', async ({
  page,
}) => {
  await page.goto('#/compare?dataset=starter@1');
  await expect(page.locator('.points circle')).toHaveCount(WHOLE.length);

  await page.getByLabel('Draw a cascade').check();
  await page.getByLabel('Escalate below a confidence of').fill('80');
  const unsure = SCOUT.filter(({ first_file_confidence }) => first_file_confidence < 0.8);
  await expect(page).toHaveURL(/threshold=80&cheap=scout&strong=/);
  await page.reload();
  await expect(panel(page, 'Escalation')).toContainText(`${unsure.length} of ${SCOUT.length} runs escalated`);
  await expect(page.locator('.points circle')).toHaveCount(WHOLE.length + 1);
  await expect(page.locator('.curve path')).toHaveCount(1);
  expect(await accessibilityFaults(page)).toEqual([]);

  await expect(panel(page, 'Comparison')).toContainText('48 tasks');
  await page.getByRole('checkbox', { name: /^guided/ }).check();
  await expect(panel(page, 'Comparison')).toContainText('12 tasks');

  await button(page, 'What made them').click();
  await expect(page.getByRole('definition')).toHaveCount(RECORDED.length);
  await page.goto('#/compare?tab=tasks&open=axios-02&left=scout&right=bm25');
  await expect(page.getByRole('article').getByRole('list', { name: 'Steps' })).toHaveCount(2);
  await page.getByRole('link', { name: 'Open scout on Explore' }).click();
  await expect(page).toHaveURL(/run=scout\/axios-02/);
  await expect(panel(page, 'Ranking')).toContainText(SCOUT[0].predicted_files[0].split('/').at(-1));
  for (const table of ['runs', 'resultSets', 'results']) expect(await rowsOf(page, table)).toEqual([]);
});

test("recorded runs give way to the user's own results, until asked for", async ({ page }) => {
  await page.goto('#/compare?dataset=starter@1');
  await addResults(page, { scout: SCOUT });
  await expect(page.locator('.points circle')).toHaveCount(1);
  await page.getByRole('checkbox', { name: 'Recorded runs' }).check();
  await expect(page.locator('.points circle')).toHaveCount(WHOLE.length + 1);
  await expect(page.getByRole('checkbox', { name: 'scout (recorded)' })).toBeChecked();
});
