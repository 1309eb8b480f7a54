import { expect, test } from '../support/browser.ts';
import { dowser, readLines } from '../support/cli.ts';
import {
  accessibilityFaults,
  button,
  chooseExplorer,
  goTo,
  panel,
  preferShell,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';

test.use({ changesRoutes: true });

test('opens on a task, and Run gives a scored ranking with no model', async ({ page }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('#/explore');
  await expect(panel(page, 'Issue')).toContainText('model-written');
  await expect(panel(page, 'Repository')).toContainText('68 files');
  await expect(page.locator('rect.gold')).toHaveCount(0);

  await runToScore(page);
  await expect(rankedFiles(page)).toHaveCount(10);
  await expect(page.locator('rect.ranked')).toHaveCount(10);
  await expect(page.locator('rect.gold')).toHaveCount(1);
  await expect(panel(page, 'Score').getByRole('button')).toHaveCount(0);
  await page.getByText('All scores').click();
  await expect(panel(page, 'Score').getByRole('button')).toHaveCount(12);
  await panel(page, 'Score').getByRole('button', { name: 'F1' }).hover();
  await expect(panel(page, 'Score')).toContainText('Extra files lower it');
  expect(requests.filter((url) => /webllm|wllama/.test(url))).toEqual([]);
});

test('names the file under the pointer on the map, and opens it', async ({ page }) => {
  await page.goto('/#/explore?task=preact-01');
  const map = panel(page, 'Repository');
  // Forced, since a label lets the pointer through to the map.
  await map.getByText(/^children/).hover({ force: true });
  await expect(map.locator('.caption')).toContainText('src/diff/children.js');
  await expect(map.locator('rect.pointed')).toBeVisible();
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator('.cm-content')).toContainText('function diffChildren');
});

test('ranks as the command line does', async ({ page }, { outputDir }) => {
  await dowser(['run', '--dataset', 'starter', '--shard', '20/48', '--out', outputDir]);
  const [{ instance_id, predicted_files }] = readLines(`${outputDir}/predictions.jsonl`);
  await page.goto(`/#/explore?task=${instance_id}`);
  await runToScore(page);
  await expect(rankedFiles(page).getByRole('link')).toHaveText(predicted_files);
});

test('holds the view in the address, through Back and a reload', async ({ page }) => {
  await page.goto('/#/explore?task=mocha-01');
  await runToScore(page);
  const first = rankedFiles(page).getByRole('link').first();
  await first.click();
  await page.reload();
  await expect(page.getByRole('textbox', { name: await first.textContent() })).toContainText('require');
  await page.goBack();
  await expect(panel(page, 'Steps')).toContainText('Ranked 10 files');
  await page.goBack();
  await expect(panel(page, 'Score')).toBeHidden();
});

test('works by keyboard alone', async ({ page }) => {
  await page.goto('#/explore');
  await page.getByRole('button', { name: /^Task/ }).press('Enter');
  await page.keyboard.type('preact-03');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Issue')).toContainText('preact 10.19.0');
  await page.keyboard.press('Control+Enter');
  await expect(panel(page, 'Score')).toBeVisible();

  await button(page, 'Find a file').press('Enter');
  await page.keyboard.type('package.json hooks');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'File')).toContainText('preact-hooks');
  await page.keyboard.press('Escape');
  await expect(panel(page, 'Repository')).toBeVisible();
});

test('says what is wrong with an address', async ({ page }) => {
  await page.goto('/#/explore?task=nope');
  await expect(page.getByRole('alert')).toContainText('no task "nope"');
  await page.goto('/#/explore?task=mocha-01&run=nope');
  await expect(page.getByRole('alert')).toContainText('not stored in this browser');
});

test('offers to try again when a snapshot arrives damaged', async ({ page, context }) => {
  await context.route('**/snapshots/*', (route) => route.fulfill({ body: 'PK\x03\x04' }), { times: 1 });
  await page.goto('#/explore');
  await expect(page.getByRole('alert')).toContainText('arrived damaged');
  await button(page, 'Try again').click();
  await expect(panel(page, 'Repository')).toContainText('68 files');
});

test('a first visit ranks from the shipped graph, as it would from one built here', async ({
  page,
  context,
}) => {
  const grammars: string[] = [];
  context.on('request', (request) => request.url().endsWith('.wasm') && grammars.push(request.url()));
  await page.goto('#/explore');
  await runToScore(page);
  const shipped = await rankedFiles(page).allInnerTexts();
  expect(grammars).toEqual([]);

  await context.route('**/snapshots/graph-*', (route) => route.fulfill({ body: 'damaged' }));
  await page.goto('#/explore');
  await page.reload();
  await runToScore(page);
  expect(grammars).not.toEqual([]);
  expect(await rankedFiles(page).allInnerTexts()).toEqual(shipped);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`has no serious accessibility fault in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.goto('/#/explore?task=axios-02');
    await runToScore(page);
    expect(await accessibilityFaults(page)).toEqual([]);
    await goTo(page, 'History');
    await expect(page.getByRole('row')).toHaveCount(2);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
}

test('fits a phone without scrolling sideways', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/#/explore?task=axios-02');
  await runToScore(page);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(360);
});

test('an explorer from the full list takes a place in the toolbar, and keeps it', async ({ page }) => {
  await page.goto('#/explore');
  await chooseExplorer(page, 'Graph agent');
  await expect(page.getByRole('radio', { name: 'graph' })).toBeChecked();
  await page.getByRole('radio', { name: 'bm25' }).check();
  await page.getByRole('radio', { name: 'graph' }).check();
  await expect(page).toHaveURL(/explorer=graph/);
});

test('"You" leads to Play, and the played run opens on Explore', async ({ page }) => {
  await preferShell(page);
  await page.goto('./#/explore?task=axios-02');
  await page.getByRole('radio', { name: 'You' }).click();
  await expect(page).toHaveURL(/#\/play\?task=axios-02$/);
  await button(page, 'Start the clock').click();
  await page.getByRole('combobox', { name: 'Command' }).fill('rank index.js');
  await page.keyboard.press('Enter');
  await button(page, 'Answer').click();
  await expect(panel(page, 'Score')).toBeVisible();

  await page.goto(`${page.url().replace('#/play', '#/explore')}&explorer=you`);
  await page.reload();
  await expect(rankedFiles(page).first()).toContainText('index.js');
  await expect(page.getByRole('radio', { name: 'You' })).toBeChecked();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
