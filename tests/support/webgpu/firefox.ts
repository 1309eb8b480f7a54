import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, type ElementHandle, type Page } from 'puppeteer-core';
import sirv from 'sirv';
import { expect, test as base } from 'vitest';
import { softwareGpu } from '../../../scripts/software-gpu.js';
import { ISOLATION_HEADERS } from '../../../src/cli/site/headers.ts';
import type { Trace } from '../../../src/trace/trace.ts';
import { serveOnLoopback } from '../endpoint.ts';
import { tinyGguf } from '../tiny-gguf.ts';

const ROOT = join(import.meta.dirname, '../../..');
const SITE = join(ROOT, 'dist/site');
const WATCH_GPU = readFileSync(join(import.meta.dirname, 'watch-gpu.js'), 'utf8');

/** The built app in Firefox, on a software GPU. Playwright cannot drive a released Firefox, so Puppeteer does. */
export class App {
  /** Keeps the GPU from llama.cpp alone, which then falls back to the CPU without a word. */
  isGpuHidden = false;
  page!: Page;
  url = '';

  async open(address: string): Promise<void> {
    await this.page.goto(`${this.url}/#/${address}`);
  }

  /** `selector` and `text` are those of an element that is shown. Its name for a screen reader counts as text. */
  async find(selector: string, text: RegExp): Promise<ElementHandle> {
    const found = await this.page
      .waitForFunction(
        (selector, source, flags) =>
          [...document.querySelectorAll<HTMLElement>(selector)].find(
            (element) =>
              element.checkVisibility() &&
              !element.matches(':disabled') &&
              new RegExp(source, flags).test((element.ariaLabel ?? element.textContent).trim()),
          ),
        { polling: 200 },
        selector,
        text.source,
        text.flags,
      )
      .catch(async (cause) => {
        const shown = await this.page.$eval(
          'dialog[open], body:not(:has(dialog[open]))',
          (part) => part.innerText,
        );
        throw new Error(`There is no ${selector} with ${text} in:\n${shown}`, { cause });
      });
    return found as ElementHandle;
  }

  async textOf(selector: string, text = /./): Promise<string> {
    return (await this.find(selector, text)).evaluate((element) => (element as HTMLElement).innerText);
  }

  async click(text: RegExp): Promise<void> {
    await (await this.find('button, label, a', text)).click();
  }

  async fill(label: RegExp, value: string): Promise<void> {
    const input = (await (await this.find('label', label)).$('input'))!;
    await input.evaluate((element) => element.select());
    await input.type(value);
  }

  async openFile(path: string): Promise<void> {
    await this.click(/^GGUF file$/);
    await (await this.page.waitForSelector('input[accept=".gguf"]'))!.uploadFile(path);
  }

  /** How many compute shaders llama.cpp has run since this was last asked. */
  takeDispatches(): Promise<number> {
    return this.page.evaluate(
      'dispatches.splice(0).reduce((sum, count) => sum + count, 0)',
    ) as Promise<number>;
  }

  async breakGpu(): Promise<void> {
    await this.page.evaluate(() => new BroadcastChannel('gpu').postMessage('break'));
  }

  /** Presses Run, and gives the trace as IndexedDB holds it once the run has ended. */
  async run(): Promise<Trace> {
    const before = (await this.traces()).length;
    await this.click(/^Run$/);
    await this.find('button', /^Cancel$/);
    await this.find('button', /^Run$/);
    const traces = await this.traces();
    expect(traces).toHaveLength(before + 1);
    return traces.at(-1)!;
  }

  /** Oldest first. */
  traces(): Promise<Trace[]> {
    return this.page.evaluate(async () => {
      const done = (request: IDBRequest) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      if (!(await indexedDB.databases()).some(({ name }) => name === 'dowser')) return [];
      const database = await done(indexedDB.open('dowser'));
      const rows = (table: string) => done(database.transaction(table).objectStore(table).getAll());
      const [runs, events] = [await rows('runs'), await rows('events')];
      database.close();
      return runs
        .sort((a, b) => a.startedAt.localeCompare(b.startedAt))
        .map((run) => ({
          ...run,
          events: events.filter((row) => row.runId === run.id).map((row) => row.event),
        }));
    });
  }

  async screenshot(name: string): Promise<void> {
    const folder = join(ROOT, 'test-results/webgpu');
    mkdirSync(folder, { recursive: true });
    await this.page.screenshot({ path: `${folder}/${name.replace(/\W+/g, '-')}.png` });
  }
}

/** The site with its GPU watched, and the tiny model in place of every model that it would download. */
function serve(app: App) {
  const files = sirv(SITE, { dev: true });
  return serveOnLoopback((request, response) => {
    const path = request.url ?? '';
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    if (path.endsWith('.gguf')) return response.end(tinyGguf());
    if (!/^\/assets\/[^/]+\.js$/.test(path)) return files(request, response);

    const script = readFileSync(join(SITE, path), 'utf8').replaceAll('https://huggingface.co', app.url);
    const watch = /^\/assets\/wllama-(?!compat)/.test(path)
      ? `globalThis.isGpuHidden = ${app.isGpuHidden};{${WATCH_GPU}}`
      : '';
    response.setHeader('content-type', 'text/javascript').end(watch + script);
  });
}

/** Each test has a browser of its own, leaves a screenshot, and fails on an uncaught error. */
export const test = base.extend<{ app: App }>({
  app: async ({ task }, use) => {
    const app = new App();
    const server = await serve(app);
    app.url = server.url;
    const { firefox, driver } = softwareGpu();
    const browser = await launch({
      browser: 'firefox',
      executablePath: firefox,
      env: { ...process.env, VK_DRIVER_FILES: driver },
      defaultViewport: { width: 1280, height: 720 },
      protocolTimeout: 0,
      extraPrefsFirefox: {
        'dom.webgpu.enabled': true,
        'gfx.webgpu.ignore-blocklist': true,
        // Hides workers from WebDriver. While it watches them, a worker that starts another may hang.
        'dom.worker.remoteDebugger.enabled': true,
        // It would refuse the scripts that `serve` has changed.
        'dom.serviceWorkers.enabled': false,
        // Whatever is not for loopback goes to this server as a proxy, which it is not, and so goes nowhere.
        'network.proxy.type': 1,
        'network.proxy.socks': '127.0.0.1',
        'network.proxy.socks_port': Number(new URL(server.url).port),
        'network.proxy.socks_remote_dns': true,
      },
    });
    try {
      const errors: string[] = [];
      app.page = await browser.newPage();
      app.page.setDefaultTimeout(task.timeout / 2);
      app.page.on('pageerror', (error) => errors.push(String(error)));
      await app.page.evaluateOnNewDocument(`
        globalThis.dispatches = [];
        globalThis.gpuChannel = new BroadcastChannel('gpu');
        gpuChannel.onmessage = ({ data }) => dispatches.push(data.dispatches ?? 0);
      `);
      await use(app);
      await app.screenshot(task.name);
      expect(errors, 'uncaught errors').toEqual([]);
    } finally {
      await browser.close();
      await server.close();
    }
  },
});
