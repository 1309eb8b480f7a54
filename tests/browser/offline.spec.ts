import type { Page } from '@playwright/test';
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sealSite } from '../../src/cli/site/seal.ts';
import { SERVICE_WORKER } from '../../src/app/offline/site-list.ts';
import { expect } from '../support/browser.ts';
import { startEndpoint } from '../support/endpoint.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  rankedFiles,
  runToScore,
} from '../support/explore-page.ts';
import { test as base } from '../support/model-hub.ts';
import { setSteps } from '../support/model-picker.ts';
import { StaticHost } from '../support/static-host.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

const SHELF = '#/library?shelf=offline';

const test = base.extend<{ host: StaticHost }>({
  serviceWorkers: 'allow',
  host: async ({ context }, use) => {
    const host = new StaticHost('dist/site');
    await host.start();
    await use(host);
    for (const page of context.pages()) await page.close();
    await host.stop();
  },
});

const item = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const notice = (page: Page) => page.getByRole('complementary', { name: 'Update' });
const versionOf = (page: Page) => page.locator('meta[name="dowser-version"]').getAttribute('content');

async function makeAvailable(page: Page): Promise<void> {
  await button(page, 'Make available offline').click();
  await expect(page.getByText('Dowser now works offline.')).toBeVisible();
  await expect(item(page, 'Available offline')).toBeVisible();
}

function storedPaths(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const cache = await caches.open(`dowser/site ${new URL('./', location.href)}`);
    return (await cache.keys()).map(({ url }) => new URL(url).pathname);
  });
}

/**
 * The browser also looks for an update by itself, and finding one takes the button away. So the worker's script
 * gets no answer, and the host keeps its faults, until the returned function is called.
 */
function holdBackUpdate(host: StaticHost): () => void {
  const faults = host.intercept;
  const held = [];
  host.intercept = (path, response) =>
    path === SERVICE_WORKER ? held.push(response) : faults(path, response);
  return () => {
    host.intercept = () => undefined;
    const script = readFileSync(join(host.folder, SERVICE_WORKER));
    for (const response of held) response.setHeader('content-type', 'text/javascript').end(script);
  };
}

/** A copy of the build without the slowest files to store, none of which an update treats differently. */
async function lightCopy(folder: string): Promise<void> {
  const isDispensable = /^(tree-sitter-(?!javascript)|wllama|webllm|dist-)/;
  cpSync('dist/site', folder, { recursive: true, filter: (path) => !isDispensable.test(basename(path)) });
  await sealSite(folder);
}

/** Gives some assets new names, and so changes the files that name them, as a new release does. */
async function release(from: string, folder: string, changed: RegExp): Promise<string[]> {
  cpSync(from, folder, { recursive: true });
  const assets = readdirSync(join(folder, 'assets'));
  const oldNames = assets.filter((name) => changed.test(name));
  const renamed = (name: string) => name.replace(/[\w-]{8}(\.\w+)$/, 'released$1');
  for (const path of [
    'index.html',
    ...assets.filter((name) => name.endsWith('.js')).map((name) => `assets/${name}`),
  ]) {
    const text = readFileSync(join(folder, path), 'utf8');
    writeFileSync(
      join(folder, path),
      oldNames.reduce((text, name) => text.replaceAll(name, renamed(name)), text),
    );
  }
  for (const name of oldNames)
    renameSync(join(folder, 'assets', name), join(folder, 'assets', renamed(name)));
  await sealSite(folder);
  return oldNames;
}

test('with the server stopped, the app reloads, runs scout and a stored model on a new task, and shows Compare', async ({
  page,
  host,
  picker,
}) => {
  test.slow();
  await page.goto(`${host.siteUrl}#/explore?explorer=shell`);
  await picker.openFile({ name: 'tiny.gguf', mimeType: 'application/octet-stream', buffer: tinyGguf() });
  await expect(picker.loaded).toBeAttached();
  await picker.close();

  await page.goto(host.siteUrl + SHELF);
  await expect(item(page, 'The app')).toContainText('stored');
  await expect(item(page, 'Grammars')).toContainText(/\d+ MB\s*missing/);
  await expect(item(page, 'tiny.gguf')).toBeVisible();
  expect(host.requests.filter((path) => path.includes('tree-sitter-'))).toEqual([]);
  expect(await accessibilityFaults(page)).toEqual([]);

  await test.step('a download can be cancelled, and a wrong file is refused', async () => {
    host.intercept = (path, response) => path.includes('tree-sitter-') && response.writeHead(200);
    await button(page, 'Make available offline').click();
    await expect(page.getByText(/Storing Dowser .* of \d+ MB/)).toBeVisible();
    await button(page, 'Cancel').click();
    await expect(page.getByText('Cancelled.')).toBeVisible();

    host.intercept = (path, response) => path.includes('tree-sitter-go') && response.end('<p>Sign in</p>');
    await button(page, 'Make available offline').click();
    await expect(page.getByRole('alert')).toContainText(/tree-sitter-go.* is not the one/);
    host.intercept = () => undefined;
  });
  await makeAvailable(page);
  expect(
    host.requests.filter((path) => /webllm|wllama-compat/.test(path)),
    'engines of no use here',
  ).toEqual([]);

  await host.stop();
  await expect(fetch(host.siteUrl)).rejects.toThrow();
  await page.goto(`${host.siteUrl}#/explore?task=preact-02&explorer=scout`);
  await page.reload();
  await runToScore(page);
  await expect(rankedFiles(page)).toHaveCount(10);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await page.goto(`${host.siteUrl}#/explore?task=preact-02&explorer=shell`);
  await page.getByRole('button', { name: 'Load tiny' }).click();
  await expect(picker.loaded).toContainText('tiny');
  await picker.close();
  await setSteps(page, 2);
  await runToScore(page);
  await expect(panel(page, 'Steps').getByText(/^\$ /)).toBeVisible();

  await page.getByRole('link', { name: 'Compare', exact: true }).click();
  await page.getByRole('radio', { name: 'Table' }).check();
  await expect(page.getByRole('row', { name: /Scout/ }).first()).toContainText(/\d\.\d/);
  await page.getByRole('link', { name: 'Manual' }).click();
  await expect(page.getByRole('article').getByRole('img')).toHaveJSProperty('naturalWidth', 1280);

  await page.goto(`${host.siteUrl}#/present?slide=plot`);
  await expect(page.locator('.frontier')).toBeAttached();
  await button(page, 'Conclusion').click();
  await expect(page.getByRole('heading', { name: /beats Scout alone/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.locator('path.file')).toBeAttached();

  await goTo(page, 'Pairs');
  await page.getByRole('button', { name: /^preact-01/ }).click();
  await expect(page.getByRole('article', { name: 'Messy' })).toBeVisible();
  await button(page, 'See how its code differs').click();
  await expect(panel(page, 'Diff')).toContainText('+');
});

test('an update waits for a run in another tab, and leaves every tab whole', async ({
  page,
  context,
  host,
  picker,
  expectedErrors,
}, { outputDir }) => {
  expectedErrors.push(/Failed to load resource/);
  const [first, second] = [join(outputDir, 'first'), join(outputDir, 'second')];
  await lightCopy((host.folder = first));
  const oldNames = await release(first, second, /^(CompareScreen|tree-sitter-javascript)-/);
  const endpoint = await startEndpoint([{ hang: true }]);

  const other = await context.newPage();
  await other.goto(host.siteUrl + SHELF);
  await makeAvailable(other);
  const oldVersion = await versionOf(other);
  await page.goto(`${host.siteUrl}#/explore?explorer=shell`);
  await picker.connect(endpoint.url);
  await button(page, 'Run').click();
  await expect.poll(() => endpoint.requests.length).toBe(1);

  await test.step('one that cannot be had whole is not offered', async () => {
    host.folder = second;
    host.intercept = (path, response) => path.includes('tree-sitter-') && response.writeHead(503).end();
    await button(other, 'Look for an update').click();
    await expect(item(other, 'Version')).toContainText('could not be stored');
    await expect(notice(other)).toBeHidden();
  });

  const mendHost = holdBackUpdate(host);
  host.requests = [];
  await button(other, 'Look for an update').click();
  mendHost();
  await expect(notice(other)).toContainText('waits for the run');
  await expect(notice(other).getByRole('button', { name: 'Reload to update' })).toBeHidden();
  expect(
    host.requests.filter((path) => /^snapshots|TerminalPanel/.test(path)),
    'unchanged files',
  ).toEqual([]);
  await host.stop();

  await button(page, 'Cancel').click();
  await Promise.all([
    other.waitForEvent('load'),
    notice(other).getByRole('button', { name: 'Reload to update' }).click(),
  ]);
  await expect(item(other, 'Available offline')).toBeVisible();
  expect(await versionOf(other)).not.toBe(oldVersion);

  await expect(notice(page)).toContainText('This tab has the older version');
  expect(await versionOf(page)).toBe(oldVersion);
  await page.getByRole('link', { name: 'Compare', exact: true }).click();
  await expect(page.getByLabel('Dataset', { exact: true })).toBeVisible();

  const isOld = (path: string) => oldNames.includes(basename(path));
  expect((await storedPaths(other)).filter(isOld)).toHaveLength(oldNames.length);
  await page.close();
  await other.reload();
  await expect.poll(async () => (await storedPaths(other)).filter(isOld)).toEqual([]);
  await endpoint.close();
  for (const folder of [first, second]) rmSync(folder, { recursive: true });
});

test('the shelf does not wait for a host that hangs', async ({ page, host }, { outputDir }) => {
  await lightCopy((host.folder = outputDir));
  await page.goto(host.siteUrl + SHELF);
  await expect(item(page, 'The app')).toContainText('stored');

  host.intercept = () => true;
  host.requests = [];
  await page.goto(`${host.siteUrl}#/history`);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.reload();
  await expect.poll(() => host.requests, "the browser's own look for an update").toContain(SERVICE_WORKER);
  await page.clock.resume();
  await page.goto(host.siteUrl + SHELF);
  await expect(item(page, 'The app')).toContainText('stored');

  await button(page, 'Look for an update').click();
  await expect(page.getByText('Looking for an update')).toBeVisible();
  await page.clock.fastForward(15_000);
  await expect(page.getByRole('alert')).toContainText('The host could not be reached');
  rmSync(outputDir, { recursive: true });
});

test.describe(() => {
  test.use({ serviceWorkers: 'block' });

  test('the manifest and its icons suit an install from a folder', async ({ page, context, host }) => {
    await page.goto(host.siteUrl + SHELF);
    await expect(page.getByRole('alert')).toContainText('service worker could not be installed');
    const { url, errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
    expect(errors).toEqual([]);
    const { start_url, icons } = JSON.parse(data!);
    expect(new URL(start_url, url).href).toBe(host.siteUrl);
    for (const { src, sizes } of icons.filter(({ sizes }: { sizes: string }) => sizes !== 'any')) {
      const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
  });
});
