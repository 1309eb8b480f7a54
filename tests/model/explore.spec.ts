import { join } from 'node:path';
import { expect, test } from '../support/browser.ts';
import { rankedFiles } from '../support/explore-page.ts';
import { ModelPicker, setSteps } from '../support/model-picker.ts';

/** Made by scripts/test-model.ts. */
const MODEL = join(import.meta.dirname, '../../.cache/models/SmolLM2-135M-Instruct-Q8_0.gguf');

/** One thread of a slow CPU reads about ten tokens a second. */
const MINUTES = 60_000;

test('a trained model explores a starter task, and its trace survives a reload', async ({ page }) => {
  await page.goto('./#/explore?explorer=shell');
  await setSteps(page, 2);

  const picker = new ModelPicker(page);
  await picker.openFile(MODEL);
  await expect(picker.loaded.or(picker.problem).first()).toBeAttached({ timeout: 3 * MINUTES });
  // Random or badly converted weights get the self-test's question wrong.
  await expect(picker.problem).toHaveCount(0);
  await expect(picker.loaded).toContainText('SmolLM2-135M-Instruct');

  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const steps = page.getByRole('region', { name: 'Steps' });
  const score = page.getByRole('region', { name: 'Score' });
  await expect(score).toBeVisible({ timeout: 11 * MINUTES });
  await expect(page.getByText('Answered', { exact: true })).toBeVisible();
  await expect(steps.getByText(/^\$ \w+/)).toHaveCount(1);
  // The ranking marks a changed file in its place, and lists one that it lacks as missed.
  const isHit = await rankedFiles(page)
    .first()
    .evaluate((item) => item.classList.contains('gold'));
  await score.getByText('All scores').click();
  await expect(score.getByRole('button', { name: 'Hit@1' }).locator('strong')).toHaveText(isHit ? '1' : '0');

  const [stepsBefore, scoreBefore] = [await steps.getByRole('list').innerText(), await score.innerText()];
  console.log(stepsBefore);
  await page.reload();
  await score.getByText('All scores').click();
  await expect(steps.getByRole('list')).toHaveText(stepsBefore, { useInnerText: true });
  await expect(score).toHaveText(scoreBefore, { useInnerText: true });
});
