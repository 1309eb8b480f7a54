import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { formatBytes } from '../src/text/format.ts';
import type { BenchSite } from './site.ts';
import { atMost, median, type Table } from './table.ts';
import { timed } from './watch.ts';

const ROUNDS = 5;
const SLOWDOWN = 4;
const TARGETS = { ms: 3000, scriptBytes: 250e3 };

export async function measureFirstVisit(site: BenchSite): Promise<Table> {
  const visits = [];
  while (visits.length < ROUNDS) visits.push(await site.inNewProfile((page) => visit(page, site.url)));
  const bytes = Math.max(...visits.map(({ scriptBytes }) => scriptBytes));
  return {
    title: `A first visit, with the page slowed ${SLOWDOWN} times`,
    rows: [
      atMost('To a scored ranking', median(visits.map(({ ms }) => ms)), TARGETS.ms),
      atMost('Gzipped script before the first screen', bytes, TARGETS.scriptBytes, formatBytes),
    ],
  };
}

async function visit(page: Page, siteUrl: string): Promise<{ ms: number; scriptBytes: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const ms = await timed(async () => {
    await page.goto(siteUrl, { waitUntil: 'commit' });
    await page.locator('button:text-is("Run")').click();
    await page.locator('[aria-label="Score"]').waitFor();
  });

  let scriptBytes = 0;
  for (const url of await page.evaluate(scriptsBeforeFirstScreen)) {
    scriptBytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  }
  return { ms, scriptBytes };
}

/** Runs in the page, which paints nothing until the app has drawn itself. */
function scriptsBeforeFirstScreen(): string[] {
  const drawn = performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? Infinity;
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const loaded = resources.filter(({ name, responseEnd }) => name.endsWith('.js') && responseEnd <= drawn);
  return [...new Set(loaded.map(({ name }) => name))];
}
