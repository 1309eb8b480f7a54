import type { Page } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { expect } from '../support/browser.ts';
import { startEndpoint, type ScriptedEndpoint } from '../support/endpoint.ts';
import { accessibilityFaults, button, panel, runToScore } from '../support/explore-page.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { answer, locations, shellCall, toolCall } from '../support/replies.ts';
import { chooseWebContainer, test } from '../support/stackblitz/fixture.ts';

/** The sandbox that each stored run names. */
const storedSandboxes = (page: Page) =>
  page.evaluate(async () => {
    const settled = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('dowser'));
    const runs = await settled(database.transaction('runs').objectStore('runs').getAll());
    return runs.map(({ spec }) => spec.agent.sandbox);
  });

test.describe('with the WebContainer chosen', () => {
  let endpoint: ScriptedEndpoint;
  test.afterEach(() => endpoint.close());

  async function prepare(page: Page, explorer: string, replies: string[]) {
    endpoint = await startEndpoint(replies);
    await page.goto(`./#/explore?explorer=${explorer}`);
    const picker = new ModelPicker(page);
    await picker.connect(endpoint.url);
    await expect(picker.dialog).toBeHidden();
    await chooseWebContainer(page);
  }

  test('the agent runs from start to score', async ({ page, stackblitz }) => {
    await prepare(page, 'agent', [
      shellCall("grep -rn 'function AxiosError' lib"),
      toolCall('SearchEntity', { terms: ['AxiosError'] }),
      locations('lib/core/AxiosError.js:AxiosError'),
    ]);
    expect(stackblitz.requests).toEqual([]);
    await runToScore(page);
    await expect(panel(page, 'Score')).toContainText(/Hit@1\s*1/);
    await expect(panel(page, 'Steps')).toContainText('in a WebContainer');
    expect(endpoint.requests[1].body.messages.at(-1)?.content).toMatch(
      /AxiosError\.js:\d+:function AxiosError/,
    );
    expect(stackblitz.requests).toContain('/type');
    expect(await storedSandboxes(page)).toEqual(['webcontainer']);
    await expect.poll(() => stackblitz.running).toEqual([]);
  });

  test('each failure to start ends in a message, and can be tried again', async ({ page, stackblitz }) => {
    const reply = [shellCall('ls'), answer('lib/core/AxiosError.js')];
    const requestsFor = (path: string) => stackblitz.requests.filter((asked) => asked === path).length;
    async function runInSilence(path: string, press: string) {
      const before = requestsFor(path);
      stackblitz.silentAt = path;
      await button(page, press).click();
      await expect.poll(() => requestsFor(path)).toBeGreaterThan(before);
    }
    await page.clock.install();
    await prepare(page, 'shell', [...reply, ...reply]);

    await test.step('offline, and a cancelled boot', async () => {
      await page.evaluate(() =>
        Object.defineProperty(navigator, 'onLine', { value: false, configurable: true }),
      );
      await button(page, 'Run').click();
      await expect(page.getByRole('alert')).toContainText('This device is offline');
      await page.evaluate(() => Object.defineProperty(navigator, 'onLine', { value: true }));
      await runInSilence('/headless', 'Try again');
      await button(page, 'Cancel').click();
    });

    await test.step('a host that never answers gives way to the built-in sandbox', async () => {
      await runInSilence('/headless', 'Run');
      await page.clock.fastForward(30_000);
      await expect(page.getByRole('alert')).toContainText('StackBlitz did not answer within 30 s');
      await expect(button(page, 'Sandbox: Built-in')).toBeEnabled();
      expect(await accessibilityFaults(page)).toEqual([]);
      await button(page, 'Run in the built-in sandbox').click();
      await expect(panel(page, 'Score')).toBeVisible();
      expect(await storedSandboxes(page)).toEqual(['built-in']);
    });

    await test.step('a mount that stalls', async () => {
      await chooseWebContainer(page);
      await runInSilence('/mount', 'Run');
      await expect(page.getByRole('progressbar', { name: 'Mounting the repository' })).toBeVisible();
      await page.clock.fastForward(30_000);
      stackblitz.silentAt = undefined;
      await button(page, 'Try again').click();
      await expect(panel(page, 'Steps')).toContainText('in a WebContainer');
    });
  });
});

test("the terminal runs an issue's code on a writable copy", async ({ page, stackblitz }) => {
  await page.goto('./#/explore?task=own');
  await addArchive(
    page,
    zipOf('sums', { 'package.json': '{"name":"@shop/sums"}', 'index.js': 'exports.add = (a, b) => a - b;' }),
  );
  await page
    .getByRole('textbox', { name: 'Your issue' })
    .fill("Wrong sum\n\n```js\nconsole.log('sum', require('@shop/sums').add(5, 3));\n```");
  await button(page, 'Terminal').click();
  const terminal = panel(page, 'Terminal');
  const screen = terminal.locator('.xterm-rows');
  await expect(terminal).toContainText('contacts StackBlitz');
  expect(stackblitz.requests).toEqual([]);

  await button(page, 'Start the terminal').click();
  await button(page, 'Save as repro.cjs and run').click();
  await expect(screen).toContainText('sum 2');
  await page.keyboard.type("echo 'exports.add = (a, b) => a + b' > index.js; node repro.cjs\n");
  await expect(screen).toContainText('sum 8');
  await page.keyboard.press('Shift+Tab');
  await expect(button(page, 'Hide the terminal')).toBeFocused();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(readdirSync(stackblitz.folder)).toEqual(['copies']);

  await page.keyboard.press('Enter');
  await button(page, 'Terminal').click();
  await expect(screen).toContainText('sum 8');

  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Start over').click();
  await expect(screen).not.toContainText('sum');
  await button(page, 'Save as repro.cjs and run').click();
  await expect(screen).toContainText('sum 2');
  await page.keyboard.type('exit\n');
  await expect(terminal).toContainText('The shell has ended');
});
