import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { formatBytes } from '../src/text/format.ts';
import type { BenchSite } from './site.ts';
import { atMost, formatMs, median, type Table } from './table.ts';

const ROUNDS = 5;
const SLOWDOWN = 4;
const TARGETS = { ms: 3000, scriptBytes: 250e3 };

/** A visit waits for each selector in turn, and presses it if it is a button. */
const LANDINGS = [
  { name: 'Try, to a map to guess on', hash: '', selectors: ['path.file'] },
  {
    name: 'Explore, to a scored ranking',
    hash: '#/explore',
    selectors: ['.toolbar .primary', '[aria-label="Score"]'],
  },
];

interface Visit {
  ms: number;
  pageBytes: number;
  allBytes: number;
}

export async function measureFirstVisit(site: BenchSite): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const { name, hash, selectors } of LANDINGS) {
    const visits: Visit[] = [];
    while (visits.length < ROUNDS)
      visits.push(await site.inNewProfile((page) => visit(page, site.url + hash, selectors)));
    const most = (figure: (visit: Visit) => number) => Math.max(...visits.map(figure));
    rows.push(
      atMost(name, median(visits.map(({ ms }) => ms)), TARGETS.ms),
      atMost(
        '  gzipped script before the first screen',
        most(({ pageBytes }) => pageBytes),
        TARGETS.scriptBytes,
        formatBytes,
      ),
      { measure: '  and by the end, with workers', figure: formatBytes(most(({ allBytes }) => allBytes)) },
    );
  }
  return { title: `A first visit, with the page slowed ${SLOWDOWN} times`, rows };
}

async function visit(page: Page, siteUrl: string, selectors: string[]): Promise<Visit> {
  const requested: string[] = [];
  page.context().on('request', (request) => requested.push(request.url()));
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.addInitScript(runAndReport, selectors);
  const reported = page.waitForEvent('console', (message) => message.text().startsWith('Done at'));
  await page.goto(siteUrl, { waitUntil: 'commit' });
  const ms = Number((await reported).text().split(' ').at(-1));
  console.error(`A first visit: ${formatMs(ms)}`);

  const [pageBytes, allBytes] = [
    await gzippedScripts(await page.evaluate(loadedBeforeFirstScreen)),
    await gzippedScripts(requested),
  ];
  return { ms, pageBytes, allBytes };
}

/** Runs in the page, where Playwright's own scripts would be slowed too, and counted as the app's. */
async function runAndReport(selectors: string[]): Promise<void> {
  for (const selector of selectors) {
    while (!document.querySelector(selector)) {
      await new Promise((changed) => {
        new MutationObserver((_, observer) => changed(observer.disconnect())).observe(document, {
          childList: true,
          subtree: true,
        });
      });
    }
    // Until the frame that shows it has been drawn.
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    document.querySelector<HTMLElement>(`button:is(${selector})`)?.click();
  }
  console.log('Done at', performance.now());
}

async function gzippedScripts(urls: string[]): Promise<number> {
  let bytes = 0;
  for (const url of new Set(urls.filter((url) => url.endsWith('.js'))))
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return bytes;
}

/** Runs in the page, which paints nothing until the app has drawn itself. It does not wait for a worker. */
function loadedBeforeFirstScreen(): string[] {
  const drawn = performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? Infinity;
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  return resources
    .filter(({ name, responseEnd }) => responseEnd <= drawn && !name.includes('/tools-'))
    .map(({ name }) => name);
}
