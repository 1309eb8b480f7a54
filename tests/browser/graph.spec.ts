import { expect, test } from '../support/browser.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { accessibilityFaults, button, goTo, panel, runToScore } from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { notebookOf } from '../support/notebooks.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { locations, toolCall } from '../support/replies.ts';

const SETTLE = 'lib/core/settle.js:settle';
const ERROR = 'lib/core/AxiosError.js:AxiosError';

test.use({ changesRoutes: true });

test('finds an entity, draws its neighbourhood, filters it, and follows it to code', async ({ page }) => {
  const grammars: string[] = [];
  page
    .context()
    .on('request', (request) =>
      grammars.push(...(/tree-sitter-(python|javascript)/.exec(request.url())?.slice(1) ?? [])),
    );
  await page.goto('/#/graph');
  await expect(panel(page, 'Most used')).toContainText(ERROR);
  expect(new Set(grammars)).toEqual(new Set(['javascript']));

  await page.getByLabel('Search the graph').fill('settl');
  await panel(page, 'Matches')
    .getByRole('button', { name: /settle\.js:\s*settle$/ })
    .click();
  const picture = panel(page, 'Neighbourhood');
  await expect(picture.getByRole('link', { name: 'inside file lib/core/settle.js' })).toBeVisible();
  await expect(page.locator('.cm-line.marked').first()).toContainText('function settle(');
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('checkbox', { name: 'contain' }).uncheck();
  await expect(picture.getByRole('link', { name: 'inside file' })).toBeHidden();
  await picture.getByRole('link', { name: `invokes function ${ERROR}` }).click();
  await expect(picture.locator('.centre')).toContainText(ERROR);
  await expect(page.locator('.cm-line.marked').first()).toContainText('function AxiosError(');

  grammars.length = 0;
  await page.reload();
  await expect(picture.locator('.centre')).toContainText(ERROR);
  await expect(page.getByRole('checkbox', { name: 'contain' })).not.toBeChecked();
  expect(grammars, 'the graph reopens from storage').toEqual([]);
});

test('lists a neighbourhood on a phone, and prefers code to its type declarations', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/#/graph');
  await page.getByLabel('Search the graph').fill('AxiosError');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Neighbourhood').getByRole('link', { name: /invoked by.*settle/ })).toBeVisible();
  await page.getByLabel('Search the graph').fill('stringifySafely');
  await page.keyboard.press('Enter');
  const code = panel(page, 'File').locator('.cm-scroller');
  await expect(code).toContainText('function stringifySafely');
  await expect.poll(() => code.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  expect(await page.locator('main').evaluate(({ scrollTop }) => scrollTop + scrollY)).toBe(0);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(360);
});

test('gives a hint for an empty search and an unknown entity', async ({ page }) => {
  await page.goto('/#/graph?entity=lib/nope.js:nope');
  await expect(panel(page, 'Neighbourhood')).toContainText('There is no entity');
  await page.getByLabel('Search the graph').fill('qqqq');
  await expect(panel(page, 'Matches')).toContainText('None of these words');
});

test('shows progress, and can be cancelled and started again', async ({ page, context }) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/tree-sitter-javascript*', (route) =>
    released.then(() => route.continue()).catch(() => undefined),
  );
  await page.goto('/#/graph');
  await expect(page.getByText(/Parsed \d+ of \d+ files/)).toBeVisible();
  await button(page, 'Cancel').click();
  release();
  await button(page, 'Build the graph').click();
  await expect(panel(page, 'Most used')).toContainText(ERROR);
});

test('runs the graph explorer, scores its functions, and draws its call', async ({ page }) => {
  const endpoint = await startEndpoint([
    toolCall('TraverseGraph', { ids: ['settle'] }),
    locations(ERROR, SETTLE),
    locations(ERROR),
    locations(ERROR),
    locations(ERROR),
  ]);
  await page.goto('/#/explore?task=axios-01&explorer=graph');
  const picker = new ModelPicker(page);
  await picker.connect(endpoint.url);
  await expect(picker.loaded).toBeAttached();
  await page.keyboard.press('Escape');
  await button(page, 'Settings').click();
  await page.getByRole('checkbox', { name: 'RetrieveEntity' }).uncheck();
  await button(page, 'Done').click();
  await runToScore(page);
  expect(JSON.stringify(endpoint.requests[0].body)).not.toContain('RetrieveEntity');

  await page.getByRole('radio', { name: 'Functions' }).check();
  await button(page, 'Run').click();
  await expect(page.getByRole('radio', { name: 'Files' })).toBeChecked();
  await page.goBack();
  await endpoint.close();

  await page.reload();
  await page.getByRole('radio', { name: 'Functions' }).check();
  const ranked = page.getByRole('list', { name: 'Ranked functions' }).getByRole('listitem');
  await expect(ranked).toHaveText([/AxiosError\s*changed\s*2\.00/, /settle\s*0\.50/]);
  await expect(panel(page, 'Score')).toContainText('an answer of 2 functions');

  await page.getByText('TraverseGraph settle').click();
  await panel(page, 'Steps')
    .getByRole('link', { name: `invokes function ${ERROR}` })
    .click();
  await expect(panel(page, 'Neighbourhood').locator('.centre')).toContainText(ERROR);
  await page.getByRole('link', { name: 'Explore', exact: true }).click();
  await expect(panel(page, 'Score')).toBeVisible();
});

test('reads every language in the browser, and a bad file costs only itself', async ({ page }) => {
  const oneFunctionEach = {
    'a.py': 'import b\ndef levy(): pass',
    'b.py': 'import a\ndef levy(): pass',
    'a.js': 'function levy() {}',
    'a.ts': 'function levy(): void {}',
    'a.tsx': 'const levy = () => <p />;',
    'A.java': 'class A { void levy() {} }',
    'a.go': 'package a\nfunc levy() {}\n',
    'a.rs': 'fn levy() {}',
    'a.c': 'void levy(void) {}',
    'a.cpp': 'void levy() {}',
    'A.cs': 'class A { void levy() {} }',
    'a.rb': 'def levy; end',
    'a.php': '<?php function levy() {}',
    'A.kt': 'fun levy() = 1',
    'a.ipynb': notebookOf(['def levy(): pass']),
    'A.vue': '<script lang="ts">function levy(): void {}</script>',
    levy: '#!/usr/bin/env python3\ndef levy(): pass',
  };
  const bad = {
    'broken.py': 'def (:\n  zanzibar',
    'bundle.min.js': 'function f(){};'.repeat(5000),
    'huge.py': 'x = 1\n'.repeat(850_000),
  };
  await page.goto('/#/explore?task=own');
  await addArchive(page, zipOf('shop', { ...oneFunctionEach, ...bad }));
  await goTo(page, 'Graph');
  await expect(panel(page, 'The graph')).toContainText('17 functions', { timeout: 60_000 });
  await expect(panel(page, 'The graph')).toContainText('3 files not fully parsed');
  await page.getByLabel('Search the graph').fill('zanzibar');
  await expect(panel(page, 'Matches')).toContainText('broken.py');
});
