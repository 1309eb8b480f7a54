// Retakes the manual's pictures from the built app. The moving one needs ImageMagick.
import { chromium } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findHeadlessChromium } from './chromium.js';

const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0']);
const [site = ''] = /http\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
const browser = await chromium.launch({ executablePath: findHeadlessChromium() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
const folder = mkdtempSync(join(tmpdir(), 'dowser-pictures-'));
const frames: string[] = [];

const press = (name: string) => page.getByRole('button', { name, exact: true }).click();

async function take(path: string, awaited: string): Promise<void> {
  await page.locator(awaited).first().waitFor();
  // Until the map's worker has answered, and what fades in has.
  await page.waitForTimeout(700);
  await page.screenshot({ path });
}

async function frame(seconds: number, awaited: string): Promise<void> {
  const path = join(folder, `${frames.length}.png`);
  await take(path, awaited);
  frames.push('-delay', String(100 * seconds), path);
}

try {
  await page.goto(site);
  await frame(3.5, 'path.file');
  await press('Find a file');
  await page.getByRole('searchbox').fill('lib/route.js');
  await page.keyboard.press('Enter');
  await frame(2, 'rect.ranked');
  await press('That one');
  for (const name of ['Keyword search', 'Scout', 'A small AI model'])
    await frame(1.8, `li[aria-label="${name}"]`);
  await press('Show the real fix');
  await frame(6, '.cm-line');
  execFileSync('convert', [...frames, '-resize', '1024', '+dither', '-layers', 'Optimize', 'docs/try.gif']);

  await page.goto(`${site}#/explore?task=axios-01`);
  await press('Run');
  await take('docs/explore.png', '[aria-label="Score"]');
  await page.goto(`${site}#/compare?dataset=lite`);
  await take('docs/compare.png', '[role="img"] svg');
} finally {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
