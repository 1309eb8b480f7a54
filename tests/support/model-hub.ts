import type { Page } from '@playwright/test';
import type { ServerResponse } from 'node:http';
import { test as base } from './browser.ts';
import { serveOnLoopback } from './endpoint.ts';
import { ModelPicker } from './model-picker.ts';

/** Not the one in the links' dictionary. It is never fetched, and a changed dictionary garbles links. */
const HOSTS = /https:\/\/(huggingface\.co|raw\.githubusercontent\.com(?!\/\.github\.io\/))/g;

/** Stands in for the hosts that models come from. */
export interface Hub {
  url: string;
  /** The path of each request so far. */
  requests: string[];
  respond(response: ServerResponse, path: string): unknown;
}

/** Adds the picker, and a hub on loopback in place of the model hosts. */
export const test = base.extend<{ hub: Hub; picker: ModelPicker }>({
  hub: async ({ context }, use) => {
    const hub: Hub = { url: '', requests: [], respond: (response) => response.writeHead(404).end() };
    const server = await serveOnLoopback(({ url = '' }, response) => {
      hub.requests.push(url);
      hub.respond(response.setHeader('access-control-allow-origin', '*'), url);
    });
    hub.url = server.url;
    // A route could answer for the hosts themselves, but not slowly, and not by breaking off half way.
    await context.route('**/assets/*.js', async (route) => {
      const response = await route.fetch();
      const script = await response.text();
      const body = script.replace(HOSTS, server.url);
      // A worker whose own script came from a route no longer counts as local, and may not reach loopback.
      await (body === script ? route.fallback() : route.fulfill({ response, body }));
    });
    await use(hub);
    await context.unrouteAll({ behavior: 'ignoreErrors' });
    await server.close();
  },

  picker: async ({ page }, use) => {
    await use(new ModelPicker(page));
  },
});

/** For Chromium's software adapter, which the app would refuse. */
export async function passOffAsHardware(page: Page): Promise<void> {
  await page.addInitScript(() => {
    Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });
    Object.defineProperty(Navigator.prototype, 'deviceMemory', { value: 16 });
  });
}

export const SHELL_EXPLORER = './#/explore?explorer=shell';
