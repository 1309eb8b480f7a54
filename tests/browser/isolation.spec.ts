import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { ISOLATION_HEADERS } from '../../src/cli/site/headers.ts';
import { expect } from '../support/browser.ts';
import { serveOnLoopback, startEndpoint, type LoopbackServer } from '../support/endpoint.ts';
import { button, panel, runToScore } from '../support/explore-page.ts';
import { answer, shellCall } from '../support/replies.ts';
import { chooseWebContainer, test } from '../support/stackblitz/fixture.ts';

const FOLDER = '/courses/dowser/';

/** A static host that sends no isolation headers, with the site in a folder. */
let host: LoopbackServer;
let site: string;
let pageLoads: number;
let beforeWorker: Promise<void>;
let hostHeaders: Record<string, string>;

test.use({ serviceWorkers: 'allow' });

test.beforeEach(async () => {
  [pageLoads, beforeWorker, hostHeaders] = [0, Promise.resolve(), {}];
  const files = sirv('dist/site', { dev: true });
  host = await serveOnLoopback(async (request, response) => {
    request.url = request.url?.replace(FOLDER, '/');
    response.setHeaders(new Headers({ 'cache-control': 'no-store', ...hostHeaders }));
    if (request.url === '/') pageLoads++;
    if (request.url === '/service-worker.js') await beforeWorker;
    files(request, response, () => response.end('Another site'));
  });
  site = host.url + FOLDER;
});
test.afterEach(async ({ page }) => {
  // First, since the page may be storing the app.
  await page.close();
  await host.close();
});

/** With timers stopped, the app waits for the worker however slow this machine is. */
async function visitPatiently(page: Page, url: string): Promise<void> {
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(url, { waitUntil: 'commit' });
}

async function isIsolated(page: Page): Promise<boolean> {
  await expect(button(page, 'Run')).toBeVisible();
  return page.evaluate(() => crossOriginIsolated);
}

test('a plain host is isolated after one reload, and runs a model with a WebContainer', async ({
  page,
  picker,
}) => {
  hostHeaders = { 'Referrer-Policy': 'same-origin' };
  const endpoint = await startEndpoint([shellCall('ls'), answer('lib/core/AxiosError.js')]);
  await visitPatiently(page, `${site}#/explore?explorer=shell`);
  expect(await isIsolated(page)).toBe(true);
  expect(pageLoads).toBe(2);
  await page.clock.resume();

  await picker.connect(endpoint.url);
  await chooseWebContainer(page);
  const frame = page.waitForRequest(/\/headless/);
  await runToScore(page);
  expect(await (await frame).headerValue('referer'), 'StackBlitz needs to know the site').toBe(
    `${host.url}/`,
  );
  await expect(panel(page, 'Score')).toContainText(/Hit@1\s*1/);
  await endpoint.close();

  await page.goto(`${site}notes.html`);
  expect(await page.evaluate(() => crossOriginIsolated), "a neighbour's page").toBe(false);
});

test('a worker that comes late does not reload the app', async ({ page }) => {
  let release!: () => void;
  beforeWorker = new Promise((resolve) => (release = resolve));
  await page.goto(`${site}#/explore`);
  await button(page, 'Terminal').click();
  release();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await button(page, 'Start the terminal').click();
  await expect(page.getByRole('alert')).toContainText('not cross-origin isolated. Reload it');
  expect(pageLoads).toBe(1);

  await page.reload();
  expect(await isIsolated(page)).toBe(true);
});

test('a page that cannot be isolated reloads only once', async ({ page }) => {
  hostHeaders = { 'Cross-Origin-Opener-Policy': 'unsafe-none' };
  await visitPatiently(page, `${site}#/explore`);
  expect(await isIsolated(page)).toBe(false);
  expect(pageLoads).toBe(2);
  await page.reload();
  expect(await isIsolated(page)).toBe(false);
  expect(pageLoads).toBe(3);
});

test('a hard reload, which skips the worker, is isolated again', async ({ page, context }) => {
  await visitPatiently(page, `${site}#/explore`);
  expect(await isIsolated(page)).toBe(true);
  await (await context.newCDPSession(page)).send('Page.reload', { ignoreCache: true });
  await expect.poll(() => pageLoads).toBe(4);
  expect(await isIsolated(page)).toBe(true);
});

test('a browser that always skips the worker does not reload for ever', async ({ page, context }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.setBypassServiceWorker', { bypass: true });
  await visitPatiently(page, `${site}#/explore`);
  expect(await isIsolated(page)).toBe(false);
  expect(pageLoads).toBe(2);
});

test('a host that sends the headers is not reloaded, and gets the worker only after the app', async ({
  page,
}) => {
  hostHeaders = ISOLATION_HEADERS;
  await visitPatiently(page, `${site}#/explore`);
  expect(await isIsolated(page)).toBe(true);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);

  await page.clock.runFor(5000);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  expect(pageLoads).toBe(1);
});
