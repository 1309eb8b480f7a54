import type { Page } from '@playwright/test';
import type { BenchSite } from './site.ts';
import { baseline, type Table } from './table.ts';
import { longestTaskRow, timed, watchTasks } from './watch.ts';

/** With the 48 starter tasks. */
const REPEATS = 11;

export function measureManyRuns(site: BenchSite): Promise<Table> {
  return site.inNewProfile(async (page) => {
    await page.goto(`${site.url}#/experiments`);
    await page.getByRole('button', { name: 'Remove scout' }).click();
    await page.getByRole('button', { name: 'Add bm25', exact: true }).click();
    await page.getByLabel('Repeats').fill(String(REPEATS));
    const running = await watchTasks(page);
    const ms = await timed(async () => {
      await page.locator('button:text-is("Start")').click();
      await page.locator('[role="status"] :text-is("Finished")').waitFor();
    });
    const whileRunning = await running();

    const scrolling = await watchTasks(page);
    await scrollThrough(page);
    return {
      title: `An experiment of ${48 * REPEATS} runs`,
      rows: [
        baseline('All runs', ms),
        longestTaskRow('running', whileRunning),
        longestTaskRow('scrolling them', await scrolling()),
      ],
    };
  });
}

async function scrollThrough(page: Page): Promise<void> {
  await page.locator('table').last().locator('a').first().hover();
  for (const direction of [1, -1]) {
    for (let turn = 0; turn < 30; turn++) {
      await page.mouse.wheel(0, 120 * direction);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }
}
