import type { Page } from '@playwright/test';
import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { atMost, formatMs, type Row } from './table.ts';

const MAX_TASK_MS = 100;
const MEMORY_POLL_MS = 250;

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Returns a function that gives the longest main-thread task since this call. While it watches, use plain
 * selectors: looking an element up by its role is itself a long task on the page.
 */
export async function watchTasks(page: Page): Promise<() => Promise<number>> {
  const durations = await page.evaluateHandle(() => {
    const seen = [0];
    new PerformanceObserver((list) =>
      seen.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({
      type: 'longtask',
    });
    return seen;
  });
  return async () => Math.max(...(await durations.jsonValue()));
}

/** Browsers report only tasks of 50 ms or more. */
export function longestTaskRow(during: string, ms: number): Row {
  return atMost(`Longest task, ${during}`, ms, MAX_TASK_MS, (time) => (time ? formatMs(time) : '< 50 ms'));
}

/** The most bytes that the tab's process, which holds its workers too, had resident during the work. */
export async function peakMemory(page: Page, work: () => Promise<void>): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser does not list its processes.');
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);

  let peak = 0;
  const finished = work().then(() => true);
  do {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', renderers.join()]);
    peak = Math.max(peak, ...stdout.split('\n').map((kibibytes) => 1024 * Number(kibibytes)));
  } while (!(await Promise.race([finished, setTimeout(MEMORY_POLL_MS, false)])));
  return peak;
}
