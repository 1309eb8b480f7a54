import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { readLines } from '../support/cli.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { chooseSample, rowsOf } from '../support/experiments-page.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  preferShell,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { answer } from '../support/replies.ts';

const TASK = 'axios-01';
const GOLD: string = readLines('datasets/starter/labels.jsonl').find(
  ({ instance_id }) => instance_id === TASK,
).gold_files[0];

const line = (page: Page) => page.getByRole('combobox', { name: 'Command' });
const log = (page: Page) => page.getByRole('log');
const draft = (page: Page) => page.getByRole('list', { name: 'Your ranking' }).getByRole('listitem');
const side = (page: Page, name: string) => page.getByRole('article', { name });

test.beforeEach(({ context }, { title }) =>
  title.includes('on the map') ? undefined : preferShell(context),
);

async function enter(page: Page, ...commands: string[]) {
  for (const command of commands) {
    await page.keyboard.insertText(command);
    await page.keyboard.press('Enter');
  }
}

async function start(page: Page) {
  await page.goto(`/#/play?task=${TASK}`);
  await button(page, 'Start the clock').click();
  await expect(line(page)).toBeFocused();
}

async function tabTo(page: Page, name: string, key = 'Tab') {
  const isThere = () => button(page, name).evaluate((target) => target === document.activeElement);
  for (let presses = 0; presses < 30 && !(await isThere()); presses++) await page.keyboard.press(key);
  await expect(button(page, name)).toBeFocused();
}

test('a task is played by keyboard alone, scored, and set beside scout', async ({ page }) => {
  const { keyboard } = page;
  await page.goto(`/#/play?task=${TASK}`);
  await expect(button(page, 'Start the clock')).toBeFocused();
  await expect(panel(page, 'Issue')).toBeHidden();
  await keyboard.press('Enter');
  await expect(line(page)).toBeFocused();
  await expect(panel(page, 'Issue')).toBeVisible();

  await keyboard.type('retr');
  await keyboard.press('Tab');
  await expect(line(page)).toHaveValue('retrieve ');
  await keyboard.type('lib/core/Axios.js:Axios.getU');
  await keyboard.press('Tab');
  await expect(line(page)).toHaveValue('retrieve lib/core/Axios.js:Axios.getUri ');
  await enter(page, '', `head -3 ${GOLD}`, 'rank index.js', 'rank no/such.js', `rank ${GOLD} package.json`);
  await expect(log(page)).toContainText('getUri(config) {');
  await expect(log(page)).toContainText('"no/such.js" is not exactly one file');
  await expect(draft(page)).toContainText(['index.js', GOLD, 'package.json']);

  await keyboard.press('ArrowUp');
  await keyboard.press('ArrowUp');
  await expect(line(page)).toHaveValue('rank no/such.js');
  await keyboard.press('Control+c');
  await tabTo(page, `Move ${GOLD} up`);
  await keyboard.press('Enter');
  await expect(button(page, `Move ${GOLD} up`)).toBeFocused();
  await tabTo(page, 'Remove index.js');
  await keyboard.press('Enter');
  await expect(draft(page)).toContainText([GOLD, 'package.json']);
  await expect(page.locator('.gold')).toHaveCount(0);
  expect(await accessibilityFaults(page)).toEqual([]);

  await tabTo(page, 'Answer');
  await keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Found: the fix changed number 1.' })).toBeFocused();
  await expect(panel(page, 'Score').getByRole('button', { name: 'F1', includeHidden: true })).toContainText(
    '0.67',
  );

  await tabTo(page, 'Run beside you', 'Shift+Tab');
  await keyboard.press('Enter');
  await expect(side(page, 'scout')).toContainText('Ranked 10 files');
  await page.reload();
  await expect(side(page, 'You')).toContainText('First read a changed file in call 2');
  await expect(side(page, 'scout')).toContainText('Made no call');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('the command line, and the two ways to give up', async ({ page }) => {
  await page.clock.install();
  await start(page);

  await test.step('Tab steps through the choices, and never holds the focus', async () => {
    await page.keyboard.type('cat lib/core/Ax');
    await page.keyboard.press('Tab');
    await expect(line(page)).toHaveValue('cat lib/core/Axios');
    await expect(page.getByRole('option')).toHaveCount(3);
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const name of ['Axios.js', 'AxiosError.js', 'AxiosHeaders.js']) {
      await page.keyboard.press('Tab');
      await expect(line(page)).toHaveValue(`cat lib/core/${name}`);
    }
    await page.keyboard.press('Tab');
    await expect(line(page)).not.toBeFocused();

    await line(page).fill('cat lib/');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect(line(page)).not.toBeFocused();
  });

  await test.step('a slow command is stopped', async () => {
    await line(page).clear();
    // With the clock stopped, the command cannot run out of time before it is stopped.
    await page.clock.pauseAt(Date.now() + 600_000);
    await enter(page, `awk 'BEGIN { while (1) n++ }'`);
    await expect(button(page, 'Stop')).toBeVisible();
    await page.keyboard.press('Control+c');
    await page.clock.resume();
    await enter(page, 'echo still here');
    await expect(log(page).locator('pre')).toHaveText(['(stopped)', 'still here']);
  });

  await test.step('stopping keeps the answer hidden', async () => {
    await button(page, 'Give up').click();
    await button(page, 'Stop').click();
    await expect(panel(page, 'Ranking')).toContainText('Cancelled');
    await expect(page.locator('.gold')).toHaveCount(0);
  });

  await test.step('giving up shows it', async () => {
    await page.getByRole('link', { name: 'Play it again' }).click();
    await button(page, 'Start the clock').click();
    await button(page, 'Give up').click();
    await button(page, 'Show the answer').click();
    await expect(panel(page, 'Ranking')).toContainText(`${GOLD}missed`);
    await expect(
      panel(page, 'Score').getByRole('button', { name: 'Errors', includeHidden: true }),
    ).toContainText('1');
  });
});

test('a game outlives another screen, a second tab and a reload', async ({ page, context }) => {
  await start(page);
  await enter(page, 'ls lib', `rank ${GOLD}`);
  await expect(draft(page)).toHaveCount(1);
  await page.keyboard.type('half a li');
  await page.getByRole('link', { name: 'Explore' }).click();
  await page.getByRole('link', { name: 'Go on playing' }).click();
  await expect(line(page)).toHaveValue('half a li');

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(second.getByRole('heading', { name: 'going on in another tab' })).toBeVisible();
  await second.close();

  await page.reload();
  await button(page, 'Continue').click();
  await expect(log(page)).toContainText('adapters');
  await expect(draft(page)).toContainText([GOLD]);
  await page.keyboard.press('ArrowUp');
  await expect(line(page)).toHaveValue('ls lib');
  await enter(page, '', 'answer');
  await expect(rankedFiles(page)).toContainText([GOLD]);
  await expect(panel(page, 'Steps').getByText('$ ls lib')).toHaveCount(2);

  await goTo(page, 'History');
  await expect(page.getByRole('row')).toContainText(['Task', 'Found at 1']);
});

test('warns of a task already seen, and shows its stored run beside yours on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/#/explore?task=${TASK}`);
  await runToScore(page);
  await goTo(page, 'Play');
  await expect(page.getByRole('link', { name: 'that you have not seen' })).toHaveAttribute(
    'href',
    /axios-02/,
  );
  await button(page, 'Start the clock').click();
  await line(page).fill('rank package.json');
  await enter(page, '', 'answer');
  await expect(side(page, 'scout')).toBeVisible();
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(360);
});

test('your own repository is played without a score', async ({ page }) => {
  await page.goto('/#/play?task=own');
  await addArchive(page, zipOf('shop', { 'tax rates.py': 'def rate():\n    return 1\n', 'cart.py': '' }));
  await button(page, 'Start the clock').click();
  await expect(page.getByRole('alert')).toHaveText('The issue is empty.');
  await page.getByLabel('Your issue').fill('The rate is wrong');
  await button(page, 'Start the clock').click();
  await line(page).fill('cat ta');
  await page.keyboard.press('Tab');
  await expect(line(page)).toHaveValue('cat tax\\ rates.py ');
  await enter(page, '', 'rank rate', 'answer');
  await page.getByLabel('Explorer to run beside you').selectOption('bm25');
  await button(page, 'Run beside you').click();
  await expect(side(page, 'You').getByRole('list', { name: 'Files read' })).toContainText('tax rates.py');
  await expect(side(page, 'bm25')).not.toContainText('MRR');
});

test("a game on a reopened run has that run's issue, and leaves the one being written alone", async ({
  page,
}) => {
  await page.goto('/#/explore?task=own');
  await addArchive(page, zipOf('shop', { 'tax.py': 'rate = 1\n' }));
  await page.getByLabel('Your issue').fill('The rate is wrong');
  await button(page, 'Run').click();
  await expect(rankedFiles(page)).toHaveCount(1);
  await button(page, 'Edit').click();
  await page.getByLabel('Your issue').fill('Another issue');
  await goTo(page, 'History');
  await page.getByRole('link', { name: 'The rate is wrong' }).click();

  await page.getByRole('radio', { name: 'You' }).click();
  for (let game = 0; game < 2; game++) {
    await expect(button(page, 'Start the clock')).toBeVisible();
    await page.reload();
    await button(page, 'Start the clock').click();
    await expect(line(page)).toBeFocused();
    await expect(panel(page, 'Issue')).toContainText('The rate is wrong');
    await enter(page, 'rank tax.py', 'answer');
    await expect(side(page, 'scout')).toBeVisible();
    await page.getByRole('link', { name: 'Play it again' }).click();
  }
  await page.goto('/#/explore?task=own');
  await expect(page.getByLabel('Your issue')).toHaveValue('Another issue');
});

test("a game's link sets your next game of its task beside it", async ({ page }) => {
  await start(page);
  await enter(page, 'rank index.js', 'answer');
  await goTo(page, 'History');
  await button(page, 'Share this run').click();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await page.goto(link);
  await button(page, 'Play this yourself').click();
  await button(page, 'Start the clock').click();
  await line(page).fill(`rank ${GOLD}`);
  await enter(page, '', 'answer');
  await expect(rankedFiles(page)).toContainText([GOLD]);
  await page.goto(link);
  await expect(side(page, 'Yours')).toContainText(GOLD);
});

test('an explorer with a model runs beside you', async ({ page }) => {
  const endpoint = await startEndpoint([answer(GOLD)]);
  await start(page);
  await enter(page, 'rank index.js', 'answer');
  await page.getByLabel('Explorer to run beside you').selectOption('shell');
  const picker = new ModelPicker(page);
  await picker.connect(endpoint.url);
  await expect(picker.dialog).toBeHidden();
  await button(page, 'Run beside you').click();
  await expect(side(page, 'shell')).toContainText(GOLD);
  await expect(side(page, 'You')).toContainText('index.js');
  await endpoint.close();
});

test("an experiment's run of the task stands beside yours", async ({ page }) => {
  await page.goto('/#/experiments');
  await chooseSample(page, 1);
  await page.getByRole('button', { name: /^Start/ }).click();
  await expect.poll(() => rowsOf(page, 'results')).toHaveLength(1);
  const [{ taskId }] = await rowsOf(page, 'results');

  await page.goto(`/#/play?task=${taskId}`);
  await button(page, 'Start the clock').click();
  await button(page, 'Give up').click();
  await button(page, 'Show the answer').click();
  await expect(side(page, 'scout')).toContainText('Ranked 10 files');
});

test('a task is played on the map, by searching and clicking', async ({ page }) => {
  await page.goto(`/#/play?task=${TASK}`);
  await button(page, 'Start the clock').click();
  const search = page.getByRole('searchbox', { name: 'Text to search the code for' });
  await search.fill(`-x "$(no such)" 'text'`);
  await search.press('Enter');
  await expect(page.getByText('No file has that text.')).toBeVisible();
  await search.fill('function axioserror(');
  await search.press('Enter');
  await panel(page, 'Repository').getByRole('button').filter({ hasText: GOLD }).click();
  await button(page, 'Rank it').click();
  await button(page, 'Close the file').click();
  await expect(page.locator('rect.ranked')).toHaveCount(1);

  await page.getByRole('radio', { name: 'Shell' }).check();
  await expect(log(page)).toContainText(`cat ./${GOLD}`);
  await button(page, 'Answer').click();
  await expect(page.getByRole('heading', { name: 'Found: the fix changed number 1.' })).toBeVisible();
});
