import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { dowser, readLines } from '../support/cli.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { rowsOf } from '../support/experiments-page.ts';
import { accessibilityFaults, button, panel, rankedFiles, runToScore } from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { BAD_SCRIPTS, templateCode } from '../support/scripts.ts';

const editor = (page: Page) => page.getByRole('textbox', { name: 'Script' });
const linkShown = (page: Page) => page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();

async function startFrom(page: Page, title: string) {
  await page.goto('./#/build');
  await page.getByRole('button', { name: title }).click();
}

async function write(page: Page, code: string) {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

async function runPart(page: Page, part: 'Practice' | 'Exam') {
  await page.getByRole('radio', { name: 'Many tasks' }).check();
  await button(page, part === 'Exam' ? 'Take the exam' : 'Run the practice').click();
  await expect(panel(page, part).getByRole('status')).toHaveText(/^\d+ won, \d+ lost, \d+ tied\./, {
    timeout: 150_000,
  });
}

async function scriptsRankings(page: Page) {
  const { id } = (await rowsOf(page, 'resultSets')).find(({ explorer }) => explorer === 'script');
  const own = (await rowsOf(page, 'results')).filter(({ resultSetId }) => resultSetId === id);
  return Object.fromEntries(own.map(({ taskId, prediction }) => [taskId, prediction.predicted_files]));
}

test('an edited template ranks alike here, for whoever gets its link, and on the command line', async ({
  page,
  browser,
}, { outputDir }) => {
  test.setTimeout(400_000);
  const code = templateCode('fuse-rankings').replace('K = 3', 'K = 1');
  await startFrom(page, 'Fuse two rankings');
  await write(page, code);
  await page.reload();
  await expect(editor(page)).toContainText('K = 1');

  await runPart(page, 'Practice');
  await runPart(page, 'Exam');
  await expect(page.getByText(/The gap from practice to exam is [+−]\d/)).toBeVisible();
  await expect(panel(page, 'Exam')).toContainText('Taken 1 time.');
  expect(await accessibilityFaults(page)).toEqual([]);
  const rankings = await scriptsRankings(page);
  expect(Object.keys(rankings)).toHaveLength(48);

  await page.getByRole('radio', { name: 'Why it missed' }).check();
  await expect(page.getByRole('row', { name: /^All 24 / })).toBeVisible();
  await page.getByLabel('Slice by').selectOption('Stack trace');
  await expect(page.getByRole('rowheader', { name: 'Has no stack trace' })).toBeVisible();

  const saving = page.waitForEvent('download');
  await button(page, 'Save as a file').click();
  await (await saving).saveAs(`${outputDir}/mine.js`);
  const running = dowser(['run', '--dataset', 'starter', '--explorer', './mine.js', '--out', 'out'], {
    cwd: outputDir,
  });

  await button(page, 'Share fuse-rankings').click();
  const link = await linkShown(page);
  await button(page, 'Close').click();
  await panel(page, 'Against scout').getByRole('link', { name: 'Compare' }).click();
  await expect(page.getByRole('checkbox', { name: /fuse-rankings v1/ })).toBeChecked();

  const reader = await (await browser.newContext({ serviceWorkers: 'block' })).newPage();
  await reader.goto(link);
  await expect(reader.getByRole('group', { name: 'The script' })).toContainText('K = 1');
  await button(reader, 'Add to my explorers').click();
  await expect(editor(reader)).toBeVisible();
  expect(await rowsOf(reader, 'runs')).toEqual([]);
  await runPart(reader, 'Practice');
  const readers = await scriptsRankings(reader);
  expect(Object.keys(readers)).toHaveLength(24);
  expect(rankings).toMatchObject(readers);
  await reader.context().close();

  expect((await running).code).toBe(0);
  const lines = readLines(`${outputDir}/out/predictions.jsonl`);
  expect(Object.fromEntries(lines.map((line) => [line.instance_id, line.predicted_files]))).toEqual(rankings);
});

test('each version keeps its score, and can be gone back to', async ({ page }) => {
  await startFrom(page, 'Start from nothing');
  await runPart(page, 'Practice');
  await expect(panel(page, 'Practice')).toContainText('0 won, 0 lost, 24 tied.');
  await write(page, `export default () => ['package.json'];`);
  await expect(panel(page, 'Practice').getByRole('status')).toBeHidden();
  await runPart(page, 'Practice');
  await page.getByRole('radio', { name: 'Versions' }).check();
  await expect(page.getByRole('row', { name: /my-explorer v2 0\.0 – as it is now/ })).toBeVisible();

  await button(page, 'Rename my-explorer').click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('mine');
  await page.keyboard.press('Enter');
  await button(page, 'Go back to my-explorer v1').click();
  await expect(editor(page)).toContainText('await scout()');
  await expect(panel(page, 'Practice')).toContainText('24 tied');
});

test('a script that goes wrong gets a clear message, and the page lives', async ({ page }) => {
  await startFrom(page, 'Start from nothing');
  await write(page, `export default async ({ note }) => { await note('Spinning.'); for (;;) {} };`);
  await button(page, 'Run').click();
  await expect(panel(page, 'Steps')).toContainText("Started the script's sandbox");
  await expect.poll(() => page.workers().some((worker) => worker.url().includes('/script-'))).toBe(true);
  await button(page, 'Cancel').click();
  await expect(panel(page, 'Ranking')).toContainText('Cancelled');

  await button(page, 'Settings').click();
  await page.getByRole('spinbutton', { name: 'Time limit' }).fill('1');
  await page.keyboard.press('Tab');
  await button(page, 'Close').click();
  for (const [code, , message] of Object.values(BAD_SCRIPTS)) {
    await write(page, code);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(panel(page, 'Script').getByRole('alert')).toHaveText(message);
    await expect(button(page, 'Run')).toBeVisible();
  }

  await write(page, BAD_SCRIPTS.throws[0]);
  await button(page, 'Run').click();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('null.x;');
  await write(page, templateCode('count-words'));
  await button(page, 'Run').click();
  await expect(rankedFiles(page)).toHaveCount(10);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('the editor completes the context, and says what each part gives', async ({ page }) => {
  await startFrom(page, 'Start from nothing');
  await editor(page).fill('');
  await page.keyboard.type('graph.ed');
  await expect(page.getByRole('option', { name: /^edges/ })).toBeVisible();
  await expect(page.getByText('The edges that start or end at an entity')).toBeVisible();
  await page.getByRole('option', { name: /^edges/ }).click();
  await expect(editor(page)).toHaveText('graph.edges');
});

test("a run's link shows its script, which runs only on a click", async ({ page }) => {
  const endpoint = await startEndpoint([
    '{"thought":"That one.","action":"answer","file":"lib/core/Axios.js"}',
  ]);
  await startFrom(page, 'An agent with your own tool');
  await new ModelPicker(page).connect(endpoint.url);
  await button(page, 'Run').click();
  await expect(panel(page, 'Ranking')).toContainText('Answered');
  await button(page, 'Share this run').click();
  const link = await linkShown(page);
  await endpoint.close();

  const reader = await page.context().newPage();
  await reader.goto(link);
  await expect(panel(reader, 'Shared with you')).toContainText('runs only if you ask');
  await expect(reader.getByRole('group', { name: 'The script' })).toContainText('async function outline');
  await button(reader, 'Run the script to check').click();
  await expect(panel(reader, 'Shared with you')).toContainText('Tool results match');
});

test('on webpack-01, the screen says why scout missed JsonGenerator.js', async ({ page }) => {
  await page.goto('./#/explore?task=webpack-01&explorer=scout');
  await runToScore(page);
  await expect(panel(page, 'Ranking')).toContainText(/JsonGenerator.js\s+was ranked too low: number 14/);
  await button(page, 'Why it missed').click();
  const dialog = page.getByRole('dialog', { name: 'Why it missed' });
  await expect(dialog).toContainText(
    /Scout scores FileSystemInfo.js 2.0 higher, mostly for “Contains the words/,
  );
  await expect(dialog).toContainText(/lacks these words of the title:\s+__proto__/);
  await expect(dialog.getByRole('row', { name: /^path .*Its path has json/ })).toBeVisible();
  await expect(dialog.locator('.marked').first()).toContainText('generate(');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('the workbench ranks as its sliders and its issue move, and saves what it shows', async ({ page }) => {
  await page.goto('./#/build?pane=scout&task=axios-02');
  const score = panel(page, 'Practice score').locator('strong');
  const usual = await score.textContent();
  const paths = async () => (await rankedFiles(page).locator('code').allTextContents()).slice(0, 10);
  await expect(rankedFiles(page).first()).toBeVisible();
  const before = await paths();

  await page.getByRole('slider', { name: 'size' }).fill('3');
  await page.getByRole('slider', { name: 'words' }).fill('0');
  await expect(score).not.toHaveText(usual);
  const tuned = await paths();
  expect(tuned).not.toEqual(before);
  await page.getByRole('textbox', { name: 'The issue' }).fill('lib/helpers/cookies.js drops a cookie');
  await expect(rankedFiles(page).first()).toContainText('cookies.js');
  expect(await accessibilityFaults(page)).toEqual([]);

  const shown = await score.textContent();
  await button(page, 'Save as an explorer').click();
  await button(page, 'Save').click();
  await runPart(page, 'Practice');
  await expect(panel(page, 'Practice').locator('strong')).toHaveText(shown);
  await page.getByRole('radio', { name: 'One task' }).check();
  await button(page, 'Run').click();
  await expect.poll(paths).toEqual(tuned);
});
