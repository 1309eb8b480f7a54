import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { addDataset, addResults } from '../support/compare-page.ts';
import { chooseSample, progress, rowsOf } from '../support/experiments-page.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';
import { downloadBy, withoutStarterSnapshots } from '../support/library.ts';
import { madeUpLabels, madeUpPredictions, madeUpRows } from '../support/made-up-results.ts';

const LABELS = madeUpLabels(60, 6).map((label, task) => ({
  ...label,
  category: task < 12 ? 'Bug' : 'Feature',
}));
const costing = (agent_ms: number) => () => ({ agent_ms, input_tokens: agent_ms, output_tokens: 0 });

/** `large` is always right at once; `small` is second on half of the tasks; `peer` has no cost, and lacks 15 rows. */
const RESULTS = {
  large: madeUpPredictions(LABELS, () => 1, costing(8000)),
  small: madeUpPredictions(LABELS, (task) => 1 + (task % 2), costing(2000)),
  wasteful: madeUpPredictions(LABELS, (task) => (task < 58 ? 1 : 9), costing(8100)),
  peer: madeUpPredictions(LABELS.slice(0, 45), () => 1),
};

const show = (page: Page, view: string) => page.getByRole('radio', { name: view, exact: true }).check();
const cheapest = (page: Page) =>
  page.getByRole('status', { name: 'The cheapest explorer' }).locator('strong');
const standing = (page: Page, name: string) =>
  page
    .getByRole('table', { name: 'Against the reference' })
    .locator('tbody', { has: page.locator('th', { hasText: name }) });

function forgetResult(page: Page, key: IDBValidKey) {
  return page.evaluate(
    (key) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('dowser');
        opening.onsuccess = () => {
          const transaction = opening.result.transaction('results', 'readwrite');
          transaction.objectStore('results').delete(key);
          transaction.oncomplete = () => resolve(undefined);
        };
      }),
    key,
  );
}

async function openMadeUp(page: Page) {
  await withoutStarterSnapshots({ context: page.context() });
  await addDataset(page, 'made-up', madeUpRows(LABELS));
  await expect(page.getByRole('heading', { name: 'No results on made-up yet' })).toBeVisible();
  await addResults(page, RESULTS);
}

test('the plot follows the handoff, the address holds it, and it exports', async ({ page }) => {
  await openMadeUp(page);
  await expect(cheapest(page)).toHaveText('small');
  await expect(page.locator('.points circle')).toHaveCount(3);
  await expect(page.locator('.uncosted line')).toHaveText(/^peer\nHit@3: 75\.0/);
  await expect(page.locator('svg').getByText('Time not known')).toBeVisible();
  const boxes = await page
    .locator('.names text')
    .evaluateAll((names) => names.map((name) => name.getBoundingClientRect()));
  const overlap = (a: DOMRect, b: DOMRect) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.map((box) => boxes.filter((other) => overlap(box, other)).length)).toEqual([1, 1, 1, 1]);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('slider', { name: 'Candidate budget' }).press('Home');
  await expect(cheapest(page)).toHaveText('large');
  await page.reload();
  await expect(page.locator('.names text', { hasText: 'small' })).toHaveText('small · 50.0');

  const svg = String(await downloadBy(page, 'SVG'));
  expect(svg).toContain('60 tasks in 6 repositories · soft handoff · the first file');
  expect(svg).not.toContain('var(--');
  expect((await downloadBy(page, 'PNG')).readUInt32BE(16), 'the width in its header').toBe(2560);
  expect(String(await downloadBy(page, 'CSV'))).toMatch(/^small,large,mrr,fraction,0\.5,0\.3\d+,0\.6\d+,/m);
  expect(String(await downloadBy(page, 'Markdown'))).toMatch(/^\| small +\| +50\.0 \|/m);

  await page.getByLabel('Cost').selectOption('Price');
  await expect(page.locator('.uncosted line')).toHaveCount(4);
  await button(page, 'Edit prices').click();
  await page.getByLabel('Input rate of large', { exact: true }).fill('5');
  await page.getByLabel('Output rate of large').fill('10');
  await page.getByLabel('Date of the rates of large').fill('2026-01-31');
  await button(page, 'Back to the built-in table').dblclick();
  await expect(page.getByLabel('Output rate of large')).toHaveValue('');
  await button(page, 'Undo').click();
  await page.keyboard.press('Escape');
  await page.reload();
  await expect(page.locator('.points circle')).toHaveText(/Bill for 1,000 issues: \$40$/);
  await expect(page.getByRole('group', { name: 'Notes' })).toContainText('Prices are as of 2026-01-31.');
});

test('the table and the grid set each explorer against the reference', async ({ page }) => {
  await openMadeUp(page);
  await show(page, 'Table');
  await expect(standing(page, 'peer')).toContainText(
    /worse.*−25\.0.*75\.0%.*by repository†.*15 tasks with no row/s,
  );
  await expect(standing(page, 'small')).toContainText('75.0% less');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel('peer as the reference').check();
  await expect(standing(page, 'large')).toContainText(/better.*\+25\.0/s);
  await page.getByLabel('Category').selectOption('Bug');
  await expect(standing(page, 'large')).toContainText('0 won, 0 lost, 12 tied');
  await page.getByLabel('Category').selectOption('All categories');

  await show(page, 'Tasks');
  await page.getByLabel('Disagreements only').check();
  await expect(page.getByRole('rowheader')).toHaveCount(15);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole('button', { name: 't-045' }).press('Enter');
  await expect(panel(page, 'peer')).toContainText('no row for this task');
  await expect(panel(page, 'large').getByRole('listitem').first()).toHaveText(/1\s*gold\.py\s*changed/);
  await page.keyboard.press('Escape');

  await button(page, 'Delete peer').click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('rowheader')).toHaveCount(2);

  await show(page, 'As published');
  await expect(panel(page, 'IssueLoc-Bench, as published')).toContainText(/78–94%.*arXiv 2608\.29675/s);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('samples are judged on the tasks that they share, and one that shares none is set aside', async ({
  page,
}) => {
  const sample = (from: number, to: number, rankOf: (task: number) => number) =>
    madeUpPredictions(LABELS.slice(from, to), rankOf, () => ({ status: 'answered', agent_ms: from + to }));
  await withoutStarterSnapshots({ context: page.context() });
  await addDataset(page, 'made-up', madeUpRows(LABELS));
  await addResults(page, { elsewhere: sample(50, 60, () => 1) });
  await addResults(page, {
    'best-overall': sample(0, 40, (task) => (task < 4 ? 9 : 1)),
    'best-here': sample(0, 4, (task) => (task < 2 ? 9 : 1)),
  });
  await expect(page.locator('.points circle')).toHaveCount(2);
  await expect(page.getByLabel('best-here as the reference')).toBeChecked();
  await expect(page.getByRole('group', { name: 'Notes' })).toContainText(
    'having none of these tasks: elsewhere.',
  );

  await page.getByLabel('elsewhere as the reference').check();
  await expect(page.locator('.points circle')).toHaveText([/^elsewhere\nHit@3: 100/]);
});

test('an experiment is compared on the tasks that it has run, and opens its traces', async ({ page }) => {
  for (const size of [2, 3]) {
    await page.goto('#/experiments');
    await chooseSample(page, size);
    await button(page, 'Start').click();
    await expect(progress(page)).toContainText(`${size} of ${size} runs`);
  }
  // As if the first had been paused before its last run.
  const [resultSets, results] = [await rowsOf(page, 'resultSets'), await rowsOf(page, 'results')];
  const { id } = resultSets.find(({ taskIds }) => taskIds.length === 2);
  const { taskId } = results.find(({ resultSetId }) => resultSetId === id);
  await forgetResult(page, [id, taskId, 0]);

  await page.goto('#/compare?tab=tasks&metric=error_rate');
  await page.reload();
  await expect(page.getByRole('group', { name: 'Notes' })).toContainText(
    /model-written.*is unfinished, with 1 task to go.*the 1 task that all of these results cover, of 48/s,
  );
  await expect(page.getByRole('cell')).toHaveText(['0', '0']);
  await page.getByRole('cell').last().click();
  await expect(page.getByRole('article').getByRole('list', { name: 'Steps' })).toHaveCount(2);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a first visit opens on published runs, where a slider and a budget say what escalating buys', async ({
  page,
}) => {
  await page.goto('#/compare');
  await expect(panel(page, 'Comparison')).toContainText('410 tasks');
  await page.getByLabel('Count repositories that scout was fitted on').check();
  await expect(panel(page, 'Comparison')).toContainText('449 tasks');

  await page.getByLabel('Dataset', { exact: true }).selectOption('lite');
  await page.getByRole('slider', { name: /^Pass an issue on/ }).press('Home');
  await expect(page.getByRole('heading', { name: /^Scout alone scores 63\.5 on Hit@1/ })).toBeVisible();
  await page.goto(`${page.url()}&budget=0`);
  await expect(page.getByText('Use Scout alone.')).toBeVisible();
  await show(page, 'Table');
  await expect(standing(page, 'Keyword search')).toContainText(/worse.*35\.0/s);
  expect(await rowsOf(page, 'results')).toEqual([]);
});

test("a repairer's report adds the resolved rate, at the price of the whole pipeline", async ({ page }) => {
  await openMadeUp(page);
  const ids = LABELS.map(({ instance_id }) => instance_id);
  const add = (name: string, report: object) =>
    page
      .getByRole('group', { name, exact: true })
      .getByLabel('Choose a report')
      .setInputFiles({ name: 'model.run.json', mimeType: '', buffer: Buffer.from(JSON.stringify(report)) });
  await button(page, "Add a repairer's report").click();
  await add('large', { resolved: ids });
  await expect(page.getByText('There is no SWE-bench report here')).toBeVisible();
  await page.getByLabel("The repairer's mean price").fill('0.5');
  await add('large', { submitted_ids: ids, resolved_ids: ids.slice(0, 30) });
  await expect(page.getByText('30 of 60 tasks resolved')).toBeVisible();
  await add('small', { submitted_ids: ids.slice(0, 40), resolved_ids: ids.slice(0, 10) });
  await expect(page.getByText('10 of 40 tasks resolved')).toBeVisible();

  await page.evaluate(() => {
    const prices = ['large', 'small'].map((model) => ({ model, input: 10, output: 10, date: '2026-01-31' }));
    localStorage.setItem('dowser.prices', JSON.stringify({ version: 1, prices }));
  });
  await page.reload();
  await expect(page.locator('.points circle')).toHaveText([
    /^large\nResolved: 75\.0[^]*\$580$/,
    /^small\nResolved: 25\.0[^]*\$520$/,
  ]);
  await expect(page.getByText('no report', { exact: true })).toHaveCount(2);
  await show(page, 'Tasks');
  await expect(page.getByRole('rowheader')).toHaveCount(40);
});
