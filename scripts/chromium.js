import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The Chromium that DOWSER_CHROMIUM names, or one on the PATH. `undefined` leaves it to Playwright. */
export function findChromium(names = NAMES) {
  if (process.env.DOWSER_CHROMIUM) return process.env.DOWSER_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** Prefers the build without a browser's windows, in which tests take a third less time. */
export function findHeadlessChromium() {
  return findChromium(['chromium-headless-shell', ...NAMES]);
}
