// For a contributor who is online and has a GPU. Unlike every other test, these contact StackBlitz and Hugging Face.
import { expect, test } from '@playwright/test';
import { BROWSER_STAGES, RUN_STAGES } from '../../src/ui/screens/device/findings.ts';
import { button, panel, stage } from '../support/explore-page.ts';
import { checkSandbox, serveSandboxPage } from '../support/sandbox-suite.ts';

const MINUTES = 60_000;

test('the real WebContainer passes the sandbox suite', async ({ page }) => {
  const site = await serveSandboxPage();
  await page.goto(site.url);
  await checkSandbox(page, 'webcontainer').finally(site.close);
});

test('the real terminal runs Node', async ({ page }) => {
  await page.goto('#/explore');
  await button(page, 'Terminal').click();
  await button(page, 'Start the terminal').click();
  const screen = panel(page, 'Terminal').locator('.xterm-rows');
  await expect(screen).toContainText('repo', { timeout: 2 * MINUTES });
  await page.keyboard.type(`node -p "'version ' + require('axios/package.json').version"\n`);
  await expect(screen).toContainText('version 1.6.0');
});

test('WebLLM drives the agent in a WebContainer, to a score', async ({ page }) => {
  await page.goto('./#/device');
  for (const name of BROWSER_STAGES) await expect(stage(page, name)).toContainText('passed');

  await button(page, 'Run the check').click();
  await expect(button(page, 'Cancel')).toBeVisible();
  await expect(button(page, 'Run the check')).toBeVisible({ timeout: 12 * MINUTES });
  console.log(await page.getByLabel('The report', { exact: true }).inputValue());
  for (const name of RUN_STAGES) await expect(stage(page, name)).toContainText('passed');
});
