import type { Page } from '@playwright/test';
import { expect, test as base } from '../support/browser.ts';
import { startEndpoint, type ScriptedEndpoint, type ScriptedReply } from '../support/endpoint.ts';
import { button, goTo, panel, rankedFiles, runToScore } from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { answer, shellCall } from '../support/replies.ts';

const test = base.extend<{ script: (...replies: ScriptedReply[]) => Promise<ScriptedEndpoint> }>({
  /** Opens a task with the shell explorer and a model that gives these replies. */
  async script({ page }, use) {
    let endpoint: ScriptedEndpoint;
    await use(async (...replies) => {
      endpoint = await startEndpoint(replies);
      await page.goto('/#/explore?task=axios-01&explorer=shell');
      const picker = new ModelPicker(page);
      await picker.connect(endpoint.url);
      await expect(picker.loaded).toBeAttached();
      await page.keyboard.press('Escape');
      return endpoint;
    });
    await endpoint?.close();
  },
});

const SEARCH = shellCall('grep -rl isAxiosError lib', 'Find the error class.');
const STALL = { hang: true, text: '{"thought":"Still thinking' } as const;
const openHistory = (page: Page) => goTo(page, 'History');

test('shows each step as it happens, and the labels only after the answer', async ({ page, script }) => {
  await script(
    SEARCH,
    shellCall('head lib/axios.js'),
    STALL,
    answer('./lib/core/AxiosError.js:9', 'lib/gone.js'),
  );
  await button(page, 'Run').click();
  await expect(panel(page, 'Steps')).toContainText('Still thinking');
  await expect(page.locator('rect.seen[data-path="lib/core/AxiosError.js"]')).toBeVisible();
  await expect(page.locator('rect.read[data-path="lib/axios.js"]')).toBeVisible();
  await expect(page.locator('rect.gold')).toHaveCount(0);

  await button(page, 'Cancel').click();
  await expect(panel(page, 'Ranking')).toContainText('Cancelled');
  await runToScore(page);
  await expect(rankedFiles(page)).toHaveText([
    /AxiosError\.js\s*repaired\s*changed/,
    /gone\.js\s*no such file/,
  ]);
});

test('leads back to a run that goes on behind another task', async ({ page, script }) => {
  await script(SEARCH, STALL);
  await button(page, 'Run').click();
  await button(page, 'Next task').click();
  await page.getByRole('link', { name: 'Watch it' }).click();
  await expect(panel(page, 'Steps')).toContainText('Still thinking');
});

test('keeps the steps of a run that a reload interrupts', async ({ page, script }) => {
  await script(SEARCH, STALL);
  await button(page, 'Run').click();
  await expect(panel(page, 'Steps')).toContainText('Still thinking');
  await page.reload();
  await expect(panel(page, 'Ranking')).toContainText('Interrupted');
  await page.getByText('$ grep -rl isAxiosError lib').click();
  await expect(panel(page, 'Steps').getByText('lib/helpers/isAxiosError.js')).toBeVisible();
});

test('shows a run in another tab as running, until that tab closes', async ({ page, context, script }) => {
  await script(SEARCH, STALL);
  await button(page, 'Run').click();
  await expect(panel(page, 'Steps')).toContainText('Still thinking');
  const other = await context.newPage();
  await other.goto('/#/history');
  await expect(other.getByRole('row').last()).toContainText('Running');
  await page.close();
  await expect(other.getByRole('row').last()).toContainText('Interrupted');
});

test('ends a runaway pattern, and goes on with a new shell', async ({ page, script }) => {
  const runaway = shellCall(String.raw`echo ${'a'.repeat(60)}! | grep -P '^(a+)+\1$'`);
  const { requests } = await script(runaway, SEARCH, answer('lib/axios.js'));
  await button(page, 'Run').click();
  await expect(panel(page, 'Score')).toBeVisible({ timeout: 60_000 });
  expect(requests[1].body.messages.at(-1).content).toContain('stopped after 10 s');
  expect(requests[2].body.messages.at(-1).content).toContain('lib/core/AxiosError.js');
});

test('sends the edited prompt and seed, scores a failure as zero, and remembers the settings', async ({
  page,
  script,
}) => {
  const { requests } = await script('no', 'no', 'no');
  await button(page, 'Settings').click();
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Guess.');
  await page.getByRole('spinbutton', { name: 'Seed' }).fill('77');
  await page.getByRole('checkbox', { name: 'Strict' }).check();
  await button(page, 'Done').click();
  await runToScore(page);

  expect(requests[0].body).toMatchObject({
    seed: 77,
    messages: [{ content: expect.stringMatching(/^Guess\./) }, {}],
  });
  expect(requests[0].body).not.toHaveProperty('response_format');
  await expect(
    panel(page, 'Score').getByRole('button', { name: 'Errors', includeHidden: true }),
  ).toContainText('1');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Settings' })).toContainText('strict');
});

test('lists, reopens and deletes runs', async ({ page }) => {
  await page.goto('#/explore');
  await runToScore(page);
  await button(page, 'Next task').click();
  await runToScore(page);
  await openHistory(page);
  await expect(page.getByRole('row')).toHaveText([/Task/, /axios-02/, /axios-01/]);
  await expect(page.getByText('model-written')).toBeVisible();

  await button(page, 'Delete this run').last().click();
  await button(page, 'Undo').click();
  await page.getByRole('row', { name: 'axios-01' }).getByRole('link').click();
  await expect(rankedFiles(page)).toHaveCount(10);

  await openHistory(page);
  await button(page, 'Delete this run').last().click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.reload();
  await expect(page.getByRole('row')).toHaveText([/Task/, /axios-02/]);
});

test('still ranks where the page has no storage, and says that the run is not saved', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  await page.goto('#/explore');
  await runToScore(page);
  await expect(page.getByRole('alert')).toContainText('not saved');
});

test('an open terminal stays with its run, and its task', async ({ page }) => {
  await page.goto('/#/explore?task=axios-01');
  await runToScore(page);
  const firstRun = page.url();
  await button(page, 'Run').click();
  await expect(page).not.toHaveURL(firstRun);
  for (const elsewhere of [firstRun, '/#/explore?task=axios-02']) {
    await button(page, 'Terminal').click();
    await expect(panel(page, 'Terminal')).toBeVisible();
    await page.goto(elsewhere);
    await expect(panel(page, 'Terminal')).toBeHidden();
  }
});
