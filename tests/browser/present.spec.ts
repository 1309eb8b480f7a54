import type { Locator, Page } from '@playwright/test';
import jsQR from 'jsqr';
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/browser.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';

const TALK = '#/present?run=scout/axios-02&beside=bm25/axios-02';
const CHANGED = 'lib/adapters/http.js';

const title = (page: Page) => page.getByRole('heading', { level: 2 }).first();

/** Reads the code from the screen's own pixels. */
async function scan(code: Locator) {
  const size = 300;
  const png = [...(await code.screenshot())];
  const pixels = await code.evaluate(
    async (_, { png, size }) => {
      const context = new OffscreenCanvas(size, size).getContext('2d')!;
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0, size, size);
      return context.getImageData(0, 0, size, size).data.join();
    },
    { png, size },
  );
  return jsQR(Uint8ClampedArray.from(pixels.split(','), Number), size, size)?.data;
}

test('a clicker goes through a talk, which holds back the labels until the reveal', async ({ page }) => {
  const { keyboard } = page;
  await page.goto(TALK);
  await button(page, 'Start').click();
  await expect(title(page)).toContainText('Process crashes');
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);

  await keyboard.press('ArrowDown');
  await keyboard.press('PageDown');
  await keyboard.press('ArrowRight');
  await expect(page.locator('rect.ranked')).toHaveCount(2);
  await keyboard.press('PageUp');
  await expect(page).toHaveURL(/slide=replay&step=1$/);
  await page.reload();
  await expect(page.getByRole('status', { name: 'This step' })).toContainText('Number 1');
  await expect(page.locator('rect.ranked')).toHaveCount(1);

  await keyboard.press('ArrowDown');
  await expect(page.getByText('Ready', { exact: true })).toHaveCount(2);
  await keyboard.press('Space');
  await expect(page.getByText('10 files')).toHaveCount(2);

  await keyboard.press('PageDown');
  await expect(title(page)).toHaveText('Which files did the real fix change?');
  await expect(page.locator('rect.ranked')).toHaveCount(20);
  await expect(page.locator('.gold, .isGold')).toHaveCount(0);
  await keyboard.press('PageDown');
  await expect(title(page)).toHaveText('The fix changed http.js');
  await expect(page.getByRole('group', { name: 'bm25' }).locator('.isGold')).toContainText(CHANGED);
  await expect(page.locator('rect.gold')).toHaveCount(2);

  await keyboard.press('PageDown');
  await expect(page.getByRole('img', { name: /against price on Loc-Bench/ })).toBeVisible();
  await keyboard.press('PageDown');

  await expect(page.getByText('opens on this computer only')).toBeVisible();
  await page.getByRole('textbox', { name: 'Public address' }).fill('https://example.org/dowser/');
  await button(page, 'Use it').click();
  expect(await scan(page.getByRole('img', { name: 'QR code of the link' }))).toBe(
    'https://example.org/dowser/#/try',
  );
  await keyboard.press('Escape');
  await expect(rankedFiles(page).first()).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('font-size', '16px');
});

test("a speaker's own run joins the recorded ones, and a swipe turns the slide", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce', colorScheme: 'dark' });
  await page.goto('#/explore?task=axios-02&explorer=bm25');
  await runToScore(page);
  await goTo(page, 'Present');
  await button(page, 'Choose the task and runs').click();
  await expect(page.getByRole('combobox', { name: 'Replay' }).locator(':checked')).toContainText('yours');
  await page.getByRole('combobox', { name: 'Race against' }).selectOption('bm25/axios-02');
  await button(page, 'Close').click();
  await expect(page.getByText('bm25 against bm25')).toBeVisible();

  await button(page, 'Race').click();
  const race = panel(page, 'Race');
  await race.dispatchEvent('pointerdown', { pointerType: 'touch', clientX: 600, clientY: 300 });
  await race.dispatchEvent('pointerup', { pointerType: 'touch', clientX: 400, clientY: 310 });
  await expect(page.getByText('10 files')).toHaveCount(2);
  await expect(race).not.toContainText('Played');
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.goto('#/present?run=deleted&slide=nowhere');
  await expect(page.getByText('does not have a run that the address names')).toBeVisible();
});

test("a link's run is presented, through a reload, and a click leaves the keys to the slides", async ({
  page,
}) => {
  const link = readFileSync('tests/fixtures/link-v1.txt', 'utf8').trim().replace(/^.*#/, '/#');
  await page.goto(link);
  const [, name = ''] =
    /· (.+)/.exec(await panel(page, 'Shared with you').locator('strong').innerText()) ?? [];
  await goTo(page, 'Present');
  await page.reload();
  await button(page, 'Choose the task and runs').click();
  const replay = page.getByRole('combobox', { name: 'Replay' }).locator(':checked');
  await expect(replay).toContainText(`${name}: answered`);
  await expect(replay).toContainText('(shared');
  await button(page, 'Close').click();
  await page.keyboard.press('Space');
  await expect(page).toHaveURL(/slide=issue/);

  await page.goto(`${page.url()}&dataset=starter@1`);
  await button(page, 'Plot').click();
  await page.getByRole('slider', { name: /^Escalate/ }).click();
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/slide=link/);
  await button(page, 'Plot').click();
  await page.getByText('Hard gate', { exact: true }).click();
  await page.keyboard.press('Space');
  await expect(page).toHaveURL(/slide=link/);
  await page.keyboard.press('Escape');
  await expect(panel(page, 'Shared with you')).toContainText(name);
});

test('the default talk makes its argument, and goes on when the connection fails', async ({
  page,
  context,
  expectedErrors,
}) => {
  // The talk may still be fetching ahead.
  expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  const next = () => page.keyboard.press('PageDown');
  await page.goto('#/present?slide=conclusion');
  await expect(title(page)).toHaveText(
    /^Paying for LocAgent on Claude-3.5 on \d+% of issues beats Scout alone\.$/,
  );
  await expect(page.getByRole('row', { name: /^Over Scout alone/ })).toContainText(/\+[\d.]+ to \+[\d.]+/);
  await button(page, 'Plot').click();
  await expect(page.getByRole('img', { name: /on Loc-Bench/ })).toContainText('Kimi-K3 · 74.6');
  await context.setOffline(true);

  await page.keyboard.press('Home');
  await next();
  await expect(page.locator('rect.gold')).toHaveCount(1);
  await button(page, 'A win').click();
  await expect(page.locator('rect.ranked')).toHaveCount(9);
  await expect(page.locator('.gold, .isGold')).toHaveCount(0);
  await next();
  await expect(page.getByText(/moved the right file up/)).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  // A slider keeps the arrows, and the clicker still works from it.
  await button(page, 'Escalate').click();
  await page.getByRole('slider').press('End');
  await expect(page).toHaveURL(/slide=escalate&threshold=100/);
  await expect(page.getByText(/^Passing every issue .* scores 77\.7 on Hit@1, at \$660/)).toBeVisible();
  await next();
  await expect(panel(page, 'Conclusion')).toBeVisible();
});

test('a speaker orders the slides, writes notes, and saves a PDF with a page for each slide', async ({
  page,
}) => {
  await page.goto('#/present');
  await button(page, 'Slides and notes').click();
  for (const name of ['Why', 'Explorers', 'A loss']) await page.getByRole('checkbox', { name }).uncheck();
  await page.getByRole('checkbox', { name: 'Race' }).check();
  await button(page, 'Move Plot up').click();
  await page.getByRole('textbox', { name: 'Notes on Plot' }).fill('Point at <b>scout</b>.');
  await expect(page).toHaveURL(/slides=title,plot,win,escalate,conclusion,link,race$/);
  await page.reload();
  await expect(button(page, 'Start')).toBeVisible();

  const [notes] = await Promise.all([page.waitForEvent('popup'), page.keyboard.press('n')]);
  await notes.keyboard.press('PageDown');
  await expect(panel(page, 'Plot')).toBeVisible();
  await expect(notes.getByRole('textbox')).toHaveValue('Point at <b>scout</b>.');
  await button(notes, 'Next').click();
  await expect(panel(page, 'A win')).toBeVisible();
  await notes.close();

  await button(page, 'Choose the slides').click();
  await button(page, 'Save as a PDF').click();
  await expect(page.getByRole('article')).toHaveCount(7);
  await expect(page.getByRole('progressbar', { name: /^Opening/ })).toHaveCount(0);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  expect(pdf.match(/\/MediaBox \[0 0 960 540\]/g)).toHaveLength(7);
});
