import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { accessibilityFaults } from '../support/explore-page.ts';

/** Each screen's address, and what is there once it has loaded. */
const SCREENS = {
  try: 'path.file',
  'manual?page=compare': 'article img',
  'build?pane=scout': 'input[type="range"]',
  'explore?task=own': 'form input',
  'explore?task=preact-01': 'path.file',
  'play?task=preact-01': 'text=Start the clock',
  'graph?task=preact-01&entity=src/render.js:render': '.cm-line.marked',
  experiments: 'button:text-is("Start")',
  compare: '[role="img"] svg',
  'compare?tab=plot': '.frontier',
  pairs: 'table',
  present: 'main h2',
  history: 'main h2',
  library: 'main h2',
  'library?shelf=storage': 'button:text-is("Back up")',
  device: 'main li',
  link: 'main input',
};

const scrollsSideways = (page: Page) =>
  page.locator('main').evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);

for (const [name, colorScheme, viewport] of [
  ['a projector, in light', 'light', { width: 1280, height: 720 }],
  ['a phone, in dark', 'dark', { width: 390, height: 780 }],
] as const) {
  test(`every screen is accessible and fits on ${name}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize(viewport);
    for (const [address, loaded] of Object.entries(SCREENS)) {
      await page.goto(`./#/${address}`);
      await page.locator(loaded).first().waitFor({ state: 'attached', timeout: 45_000 });
      expect.soft(await accessibilityFaults(page), address).toEqual([]);
      expect.soft(await scrollsSideways(page), address).toBe(false);
    }
  });
}
