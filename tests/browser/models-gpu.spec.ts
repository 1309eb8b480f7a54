import { findChromium } from '../../scripts/chromium.js';
import { expect } from '../support/browser.ts';
import { passOffAsHardware, SHELL_EXPLORER, test } from '../support/model-hub.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';

// A software adapter. It takes the real WebLLM as far as a model's library, which exists only online.
test.use({ launchOptions: { executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] } });

test('a simulated GPU is offered only if it is allowed, and never recommended', async ({ page, picker }) => {
  await page.goto(SHELL_EXPLORER);
  await picker.open('Catalogue');
  const gpu = picker.dialog.getByRole('region', { name: 'On the GPU' });
  await expect(gpu).toContainText('only simulates a GPU');
  await expect(gpu.getByRole('button')).toHaveCount(0);

  await picker.dialog.getByLabel('Use the simulated GPU').check();
  await page.reload();
  await picker.open('Catalogue');
  await expect(picker.button('Download Qwen3 1.7B')).toBeEnabled();
  await expect(picker.dialog).not.toContainText('Suits this device');
  await expect(picker.dialog.getByRole('region', { name: 'On the CPU' })).toContainText('shader-f16');
});

test.describe('WebLLM', () => {
  test.beforeEach(async ({ page, hub, picker }) => {
    hub.respond = (response, path) => response.end(path.endsWith('.gguf') ? tinyGguf() : '{}');
    await passOffAsHardware(page);
    await page.goto(SHELL_EXPLORER);
    await picker.open('Catalogue');
  });

  test('is not offered while the GPU is switched off', async ({ picker }) => {
    await picker.dialog.getByLabel('Use the GPU').uncheck();
    await expect(picker.dialog.getByRole('region', { name: 'On the GPU' })).toContainText('switched off');
    await expect(picker.button('Download Qwen3 1.7B')).toHaveCount(0);
  });

  test('explains a download that fails', async ({ hub, picker, expectedErrors }) => {
    expectedErrors.push(/Failed to load resource/);
    hub.respond = (response) => response.writeHead(404).end();
    await picker.button('Download Qwen3 1.7B').click();
    await expect(picker.problem).toContainText('The download failed');
    expect(hub.requests).toEqual([
      expect.stringMatching(/^\/mlc-ai\/Qwen3-1.7B-q4f(16|32)_1-MLC\/resolve\/main\/mlc-chat-config.json$/),
    ]);
  });

  test('explains a full disk', async ({ page, context, picker }) => {
    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', {
      origin: new URL(page.url()).origin,
      quotaSize: 1,
    });
    await picker.button('Download Qwen3 1.7B').click();
    await expect(picker.problem).toContainText('no room to store this model');
  });

  test('does not stay stuck on a damaged download', async ({ hub, picker }) => {
    const libraries = () => hub.requests.filter((path) => path.endsWith('.wasm')).length;
    await picker.button('Download Qwen3 1.7B').click();
    await expect(picker.problem).toContainText('damaged');

    await picker.button('Resume Qwen3 1.7B').click();
    await expect(picker.problem).toContainText('damaged');
    expect(libraries()).toBe(1);

    await picker.button('Delete and download again').click();
    await expect.poll(libraries).toBe(2);
    await expect(picker.problem).toContainText('damaged');
    await picker.delete('Qwen3 1.7B');
    await expect(picker.button('Download Qwen3 1.7B')).toBeEnabled();
  });

  for (const fault of ['is lost', 'reports an error']) {
    test(`offers less context or the CPU when the device ${fault}`, async ({ page, hub, picker }) => {
      const { respond } = hub;
      hub.respond = () => undefined;
      const started = page.waitForEvent('worker', (worker) => worker.url().includes('/model-'));
      await picker.button('Download Qwen3 1.7B').click();
      await expect.poll(() => hub.requests).toHaveLength(1);

      const worker = await started;
      await worker.evaluate(async (fault) => {
        const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
        // A buffer with no usage is a validation error.
        setTimeout(() => {
          if (fault === 'is lost') return device.destroy();
          device.createBuffer({ size: 4, usage: 0 });
          void device.queue.onSubmittedWorkDone();
        }, 100);
      }, fault);
      await expect(picker.problem).toContainText('The GPU stopped working');
      await expect(picker.button('Try a 4,096-token context')).toBeVisible();

      hub.respond = respond;
      await picker.button(/^Use .* on the CPU/).click();
      await expect(picker.dialog.getByRole('status')).toContainText('On the CPU');
    });
  }
});
