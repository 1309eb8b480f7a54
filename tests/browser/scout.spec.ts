import { expect, test } from '../support/browser.ts';
import { dowser, readLines } from '../support/cli.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';

test('scout says why, and switching evidence off ranks as the command line does', async ({ page }, {
  outputDir,
}) => {
  await page.goto('/#/explore?task=axios-01&explorer=scout');
  await runToScore(page);
  await expect(panel(page, 'Steps')).toContainText('words from the title');

  await button(page, 'Settings').click();
  await page.getByRole('checkbox', { name: /^title/ }).uncheck();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Done').click();
  await runToScore(page);
  await expect(panel(page, 'Steps')).not.toContainText('words from the title');

  const options = ['--explorer', 'scout', '--ignore', 'title', '--limit', '1', '--out', outputDir];
  await dowser(['run', '--dataset', 'starter', ...options]);
  const [{ predicted_files }] = readLines(`${outputDir}/predictions.jsonl`);
  await expect(rankedFiles(page).getByRole('link')).toHaveText(predicted_files);

  await expect(panel(page, 'Ranking')).toContainText('scout · without title');
  await page.setViewportSize({ width: 360, height: 740 });
  await goTo(page, 'History');
  await expect(page.locator('tbody td:nth-child(2)')).toHaveText(['scout · without title', 'scout']);
  await expect(page.getByText(/20\d\d.* · [\d.]+ m?s/).first()).toBeVisible();
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(360);
});
