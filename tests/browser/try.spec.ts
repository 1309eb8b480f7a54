import { PICKED } from '../../src/app/showcase/picked.ts';
import { expect, test } from '../support/browser.ts';
import { readLines } from '../support/cli.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';

const [CHANGED] = readLines('datasets/starter/labels.jsonl').find(
  ({ instance_id }) => instance_id === PICKED.first,
).gold_files;

test('a first visit guesses the file, watches three explorers, and sees the fix and the bill', async ({
  page,
}) => {
  await page.goto('./');
  await expect(page.getByRole('heading', { name: /^Before anyone can fix a bug/ })).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Screens' }).getByRole('link')).toHaveCount(5);

  await page
    .getByRole('img', { name: /^A map/ })
    .locator('path.file')
    .waitFor();
  await page.getByRole('img', { name: /^A map/ }).click({ position: { x: 60, y: 120 } });
  await expect(page.getByText('Your guess')).toBeVisible();
  await button(page, 'Zoom out').click();
  await button(page, 'Find a file').click();
  await page.keyboard.type(CHANGED);
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Guess the file')).toContainText(`Your guess${CHANGED}`);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'That one').click();

  const rows = page.getByRole('main').getByRole('listitem');
  await expect(rows).toContainText(['You', 'Keyword search', 'Scout', 'A small AI model']);
  await expect(page.locator('rect.ranked')).toHaveCount(3);
  await expect(page.getByText(/^Right|^Missed/)).toHaveCount(0);
  await button(page, 'Show the real fix').click();

  await expect(page.getByRole('listitem', { name: 'You' })).toContainText('Right first time');
  await expect(page.getByText(/times as long as scout, and moved the right file up/)).toBeVisible();
  await expect(panel(page, 'The fix').locator('.cm-line').first()).toBeVisible();
  await expect(page.getByRole('row', { name: /A large AI model/ })).toContainText(/78%\s*\$660/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole('link', { name: /^Compare what money buys/ }).click();
  await expect(page.getByRole('img', { name: /^Escalating from Scout to LocAgent/ })).toBeVisible();
});

test('it fits a phone, may be skipped, and has another bug to go on to', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('#/try?task=nonsense');
  await expect(page.getByText('There is no bug "nonsense"')).toBeVisible();
  const title = await panel(page, 'Read the bug').getByRole('heading', { level: 3 }).innerText();
  for (const name of ['Skip', 'Show the real fix']) await button(page, name).click();
  await expect(page.getByRole('row', { name: /Scout/ })).toBeVisible();
  for (const part of ['html', 'main'])
    expect(await page.locator(part).evaluate((element) => element.scrollWidth)).toBe(360);
  await page.getByRole('link', { name: 'Guess another bug' }).click();
  await expect(panel(page, 'Read the bug')).not.toContainText(title);
});
