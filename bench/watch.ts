import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { atMost, formatMs, type Row } from './table.ts';

const MAX_TASK_MS = 100;
const POLL_MS = 25;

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

/** A locator waits up to half a second between its looks, which would be counted as the app's time. */
export async function shown(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector, {
    polling: POLL_MS,
  });
}

/** The most bytes that the tab's process, which holds its workers too, has had resident. Linux keeps count. */
export async function peakMemory(page: Page): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser does not list its processes.');
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => /VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]);
  return 1024 * Math.max(...peaks.map(Number));
}
