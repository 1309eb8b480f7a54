import type { ServerResponse } from 'node:http';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '../support/browser.ts';
import { SHELL_EXPLORER, test } from '../support/model-hub.ts';
import { setSteps } from '../support/model-picker.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

const GGUF = tinyGguf();
const HALF = GGUF.subarray(0, Math.ceil(GGUF.length / 2));
const DOWNLOAD = 'Download SmolLM2 360M';

const asFile = (buffer: Buffer) => ({ name: 'tiny.gguf', mimeType: 'application/octet-stream', buffer });
const sendWhole = (response: ServerResponse) => response.end(GGUF);
const sendHalf = (response: ServerResponse) => response.setHeader('content-length', GGUF.length).write(HALF);

test.use({ changesRoutes: true });

test.describe('a catalogue model', () => {
  test.beforeEach(async ({ page, hub, picker }) => {
    hub.respond = sendWhole;
    await page.goto(SHELL_EXPLORER);
    await picker.open('Catalogue');
  });

  test('is downloaded on a click, comes back in one click, and is deleted', async ({ page, hub, picker }) => {
    await expect(picker.dialog.getByRole('listitem').first()).toContainText(
      /Suits this device.*386 MB.*memory/s,
    );
    expect(hub.requests).toEqual([]);

    await picker.button(DOWNLOAD).click();
    await expect(picker.dialog.getByRole('status')).toContainText(/On the CPU.*reads [\d,.]+ and writes/);

    await page.reload();
    await page.getByRole('button', { name: 'Load smollm2-360m' }).click();
    await expect(picker.loaded).toContainText('smollm2-360m');
    expect(hub.requests).toEqual([
      '/HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/resolve/main/smollm2-360m-instruct-q8_0.gguf',
    ]);

    await picker.open('Catalogue');
    await picker.delete('SmolLM2 360M');
    await expect(picker.button(DOWNLOAD)).toBeEnabled();
    await expect(picker.loaded).toHaveCount(0);
  });

  test('shows its progress, and leaves nothing when cancelled', async ({ page, hub, picker }) => {
    let hungUp = false;
    hub.respond = (response) => sendHalf(response.on('close', () => (hungUp = true)));
    await picker.button(DOWNLOAD).click();
    await expect(picker.dialog).toContainText('Downloading 50%');

    await picker.button('Cancel').click();
    await expect.poll(() => hungUp).toBe(true);
    await expect(picker.problem).toHaveCount(0);
    await page.reload();
    await picker.open('Catalogue');
    await expect(picker.button(DOWNLOAD)).toBeEnabled();
  });

  for (const [fault, respond, message] of [
    ['is refused', (response: ServerResponse) => response.writeHead(503).end(), /download failed.*HTTP 503/],
    [
      'breaks off',
      (response: ServerResponse) => sendHalf(response.setTimeout(300)),
      /download failed.*connection broke/,
    ],
  ] as const) {
    test(`can be tried again if the download ${fault}`, async ({ hub, picker, expectedErrors }) => {
      expectedErrors.push(/Failed to load resource/);
      hub.respond = respond;
      await picker.button(DOWNLOAD).click();
      await expect(picker.problem).toContainText(message);

      hub.respond = sendWhole;
      await picker.button('Try again').click();
      await expect(picker.loaded).toBeAttached();
    });
  }

  test('is replaced if what was stored is damaged', async ({ hub, picker }) => {
    hub.respond = (response) => response.end(HALF);
    await picker.button(DOWNLOAD).click();
    await expect(picker.problem).toContainText(/damaged.*corrupted or incomplete/);

    hub.respond = sendWhole;
    await picker.button('Delete and download again').click();
    await expect(picker.loaded).toBeAttached();
  });

  test('reports a full disk, on which a file still loads', async ({ page, context, picker }) => {
    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', {
      origin: new URL(page.url()).origin,
      quotaSize: 1,
    });
    await picker.button(DOWNLOAD).click();
    await expect(picker.problem).toContainText('no room to store this model');

    await picker.openFile(asFile(GGUF));
    await expect(picker.loaded).toContainText('tiny');
  });
});

test.describe('a GGUF file', () => {
  test('that is something else is refused', async ({ page, picker }) => {
    await page.goto(SHELL_EXPLORER);
    await picker.openFile(asFile(Buffer.from('<html>Sign in</html>')));
    await expect(picker.problem).toContainText('not a GGUF file');
  });

  test('is self-tested, and kept until it is deleted', async ({ page, picker }) => {
    await page.goto(SHELL_EXPLORER);
    await picker.openFile(asFile(tinyGguf(2048)));
    await expect(picker.problem).toContainText('as the capital of France');
    await expect(picker.dialog.getByRole('status')).toContainText('2,048-token context');

    await page.reload();
    await page.getByRole('button', { name: 'Load tiny' }).click();
    await expect(picker.loaded).toContainText('tiny');
    await picker.delete('tiny.gguf');
    await expect(picker.button('Load tiny.gguf')).toHaveCount(0);
    await page.reload();
    await expect(page.getByRole('button', { name: 'Choose a model' })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Load tiny' })).toHaveCount(0);
  });

  test('gives rerank its probabilities', async ({ page, picker }) => {
    await page.goto('./#/explore?explorer=rerank');
    await picker.openFile(asFile(tinyGguf()));
    await expect(picker.loaded).toBeAttached();
    await picker.close();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(page.getByText(/The model gives it \d+% as its first choice/)).toHaveCount(10);
  });

  test('of random weights makes well-formed calls, also after a cancelled run', async ({ page, picker }) => {
    await page.goto(SHELL_EXPLORER);
    await setSteps(page, 2);
    await picker.openFile(asFile(tinyGguf()));
    await expect(picker.loaded).toBeAttached();
    await picker.close();

    const steps = page.getByRole('region', { name: 'Steps' });
    // This model reads its prompt in less time than a check from outside the page may take to notice.
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        if (!document.body.textContent.includes('The model is reading')) return;
        observer.disconnect();
        [...document.querySelectorAll('button')]
          .find((button) => button.textContent.includes('Cancel'))
          ?.click();
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(page.getByText('Cancelled', { exact: true })).toBeVisible();

    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(steps.getByText(/^\$ /)).toBeVisible({ timeout: 60_000 });
  });

  test('loads from this site alone in a browser without JSPI', async ({ page, context, picker }) => {
    const scripts: string[] = [];
    await context.route('**/assets/wllama-*.js', async (route) => {
      scripts.push(route.request().url());
      const response = await route.fetch();
      await route.fulfill({ response, body: `delete WebAssembly.Suspending;${await response.text()}` });
    });
    await page.goto(SHELL_EXPLORER);
    await picker.openFile(asFile(GGUF));
    await expect(picker.loaded).toContainText('tiny');
    expect(scripts, 'the engine, and its build for older browsers').toHaveLength(2);
  });
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the picker is accessible in ${colorScheme}, and fetches no engine`, async ({ page, picker }) => {
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.emulateMedia({ colorScheme });
    await page.goto(SHELL_EXPLORER);
    for (const tab of ['Catalogue', 'Online', 'GGUF file', 'Endpoint'] as const) {
      await picker.open(tab);
      expect((await new AxeBuilder({ page }).include('dialog[open]').analyze()).violations).toEqual([]);
    }
    expect(requests.filter((url) => /webllm|wllama/.test(url))).toEqual([]);
  });
}
