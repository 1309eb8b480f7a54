import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { chooseSample, exported, progress } from '../support/experiments-page.ts';
import { accessibilityFaults, button, panel, rankedFiles, runToScore } from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { calls, picks, places } from '../support/replies.ts';

const ERROR_CLASS = 'lib/core/AxiosError.js';

async function editSettings(page: Page, edit: () => Promise<unknown>) {
  await page.getByRole('button', { name: /^Settings/ }).click();
  await edit();
  await button(page, 'Done').click();
}

test('an address that names no explorer means scout', async ({ page }) => {
  await page.goto('#/explore?task=axios-02');
  await expect(page.getByRole('radio', { name: 'scout' })).toBeChecked();
});

test('a cascade shows the shortlist, and why it escalated to guided or rerank', async ({ page }) => {
  const endpoint = await startEndpoint([
    calls('answer', { tool: 'shell', command: 'ls lib' }, { tool: 'RetrieveEntity', ids: [ERROR_CLASS] }),
    places(`${ERROR_CLASS}:AxiosError`),
    picks(ERROR_CLASS),
  ]);
  const steps = panel(page, 'Steps');
  await page.goto('./#/explore?task=axios-01&explorer=cascade');
  const picker = new ModelPicker(page);
  await picker.connect(endpoint.url);
  await expect(picker.dialog).toBeHidden();
  await editSettings(page, async () => {
    await page.getByRole('slider', { name: 'Threshold' }).fill('100');
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  await runToScore(page);
  await expect(steps).toContainText(
    /Escalated to guided, since the confidence in scout's answer is \d+%, below 100%/,
  );
  await expect(steps).toContainText("Scout's shortlist");
  await expect(steps).toContainText(`RetrieveEntity ${ERROR_CLASS}`);
  await expect(rankedFiles(page)).toHaveCount(1);

  await editSettings(page, () => page.getByLabel('Strong explorer').selectOption('rerank'));
  await runToScore(page);
  await expect(steps).toContainText("It is the model's pick number 1");
  await expect(rankedFiles(page)).toHaveCount(10);
  await endpoint.close();
});

test('an experiment runs a cascade of explorers that need no model', async ({ page }) => {
  await page.goto('./#/experiments');
  await chooseSample(page, 1);
  await button(page, 'Remove scout').click();
  await button(page, 'Add cascade').click();
  await expect(button(page, 'Start')).toBeDisabled();
  await editSettings(page, async () => {
    await page.getByLabel('Cheap explorer').selectOption('bm25');
    await page.getByLabel('Strong explorer').selectOption('scout');
    await page.getByRole('checkbox', { name: /names a file/ }).uncheck();
  });
  await button(page, 'Start').click();
  await expect(progress(page)).toContainText('1 of 1 run');

  const [{ spec }] = await exported(page, /bm25 → scout/, 'traces');
  expect(spec.cascade).toEqual({
    cheap: 'bm25',
    strong: 'scout',
    threshold: 0.5,
    triggers: ['empty', 'unsure', 'disagrees'],
  });
});
