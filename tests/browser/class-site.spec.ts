import type { Page } from '@playwright/test';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from '../../scripts/chromium.js';
import { openPackFile } from '../../src/cli/pack-file.ts';
import { fragmentOf } from '../../src/share/link/fragment.ts';
import { tokenOf } from '../../src/share/shared.ts';
import { expect } from '../support/browser.ts';
import { GPU_MODEL, MODEL_FILES, writeShopPack } from '../support/class-files.ts';
import { dowser } from '../support/cli.ts';
import { accessibilityFaults, button, panel, runToScore } from '../support/explore-page.ts';
import { passOffAsHardware, SHELL_EXPLORER, test } from '../support/model-hub.ts';
import { StaticHost } from '../support/static-host.ts';
import { writeFiles } from '../support/write-files.ts';

/** It would end the page's list early, if it went in as it is. */
const PACK_NAME = 'Week 1 </script> $&';

let cwd: string;
let host: StaticHost;
let dataset: string;

const args = [
  // A software adapter, which takes the real WebLLM as far as a model's library.
  '--enable-unsafe-webgpu',
  // Loopback counts as secure, so for plain HTTP the host is given a name.
  '--host-resolver-rules=MAP class.test 127.0.0.1',
];
test.use({ launchOptions: { executablePath: findChromium(), args }, loopback: ['127.0.0.1', 'class.test'] });

test.beforeAll(async () => {
  cwd = mkdtempSync(join(tmpdir(), 'dowser-test-'));
  writeFiles(cwd, MODEL_FILES);
  await writeShopPack(cwd, PACK_NAME);
  dataset = (await openPackFile(join(cwd, 'shop.dowser'))).id;
  const options = ['--model', 'tiny model.gguf', '--model', GPU_MODEL, '--pack', 'shop.dowser'];
  const { stdout, stderr } = await dowser(['site', '--out', 'site', ...options], { cwd });
  expect(stdout, stderr).toContain('The app, 2 models and 1 pack in site');
  // Without it, GitHub Pages drops the files whose names start with an underscore.
  expect(readdirSync(join(cwd, 'site'))).toContain('.nojekyll');
  host = new StaticHost(join(cwd, 'site'));
  await host.start();
});

test.afterAll(async () => {
  await host.stop();
  rmSync(cwd, { recursive: true });
});

async function runScoutOnPack(page: Page, siteUrl: string): Promise<void> {
  await expect(page.getByText(`Imported ${PACK_NAME}`)).toBeVisible();
  await page.goto(`${siteUrl}#/explore?dataset=${dataset}&task=shop-1&explorer=scout`);
  await runToScore(page);
  await expect(panel(page, 'Score')).toContainText(/Hit@1\s*1/);
}

test("a class's models and pack come from its own site, and nothing from elsewhere", async ({
  page,
  context,
  picker,
}) => {
  const origins = new Set<string>();
  context.on(
    'request',
    (request) => /^http/.test(request.url()) && origins.add(new URL(request.url()).origin),
  );
  await passOffAsHardware(page);
  await page.goto(host.siteUrl + SHELL_EXPLORER);
  await picker.open('Catalogue');
  await expect(picker.dialog.getByRole('listitem')).toHaveText([/Qwen3 0\.6B/, /tiny model/]);
  await expect(picker.dialog).toContainText(`from ${new URL(host.siteUrl).host},`);

  await picker.button('Download Qwen3 0.6B').click();
  await expect(picker.problem).toContainText('damaged');
  expect(host.requests.filter((path) => path.startsWith('hosted/'))).toEqual(
    ['mlc-chat-config.json', 'library.wasm'].map((file) => `hosted/${GPU_MODEL}/resolve/main/${file}`),
  );
  await picker.button('Use tiny model on the CPU').click();
  await expect(picker.loaded).toContainText('tiny model');
  await picker.close();

  const token = tokenOf({ kind: 'setup', dataset, repeats: 1, explorers: ['scout'] });
  await page.goto(host.siteUrl + fragmentOf({ token }));
  await expect(button(page, 'Use this set-up')).toBeDisabled();
  expect(host.requests.filter((path) => path.endsWith('.dowser'))).toEqual([]);
  await page.getByRole('button', { name: 'Download it' }).click();
  await expect(button(page, 'Use this set-up')).toBeEnabled();
  await runScoutOnPack(page, host.siteUrl);
  expect([...origins]).toEqual([new URL(host.siteUrl).origin]);
});

test('over plain HTTP the app says what needs HTTPS, and runs scout and a CPU model', async ({
  page,
  picker,
}) => {
  const siteUrl = host.siteUrl.replace('127.0.0.1', 'class.test');
  await page.goto(`${siteUrl}#/library?shelf=offline`);
  const notice = page.getByRole('complementary', { name: 'Plain HTTP' });
  await expect(notice).toContainText(/GPU.*offline use.*need HTTPS/s);
  await expect(page.getByText('Offline use needs a page served over HTTPS')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);
  await notice.getByRole('button', { name: 'Dismiss' }).click();
  await expect(notice).toBeHidden();

  await page.goto(`${siteUrl}#/library`);
  await button(page, `Download ${PACK_NAME}`).click();
  await runScoutOnPack(page, siteUrl);
  await page.goto(siteUrl + SHELL_EXPLORER);
  await picker.open('Catalogue');
  await picker.button('Download tiny model').click();
  await expect(picker.loaded).toContainText('tiny model');
});
