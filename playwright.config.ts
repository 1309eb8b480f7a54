import { defineConfig } from '@playwright/test';
import { findChromium, findHeadlessChromium } from './scripts/chromium.js';

export default defineConfig({
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Only a failing test waits this long, so the limits are set for a slow and busy machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  projects: [
    // A run empties its folder first, and CI runs these two side by side.
    { name: 'browser', testDir: 'tests/browser', outputDir: 'test-results/browser' },
    { name: 'model', testDir: 'tests/model', outputDir: 'test-results/model', timeout: 900_000 },
    // With a window, since headless Chromium has no GPU.
    {
      name: 'online',
      testDir: 'tests/online',
      timeout: 900_000,
      workers: 1,
      use: { headless: false, launchOptions: { executablePath: findChromium() } },
    },
  ],
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findHeadlessChromium() },
    // Tracing copies the page at every step, which is slow. Ask for it with `--trace on`.
    screenshot: 'only-on-failure',
  },
  webServer: {
    command: 'node dist/cli/main.js serve --port 0',
    // Playwright takes the named group as the address of the app.
    wait: { stdout: /Dowser is at (?<playwright_test_base_url>http\S+)/ },
  },
});
