import type { Page } from '@playwright/test';
import { addDataset, addResults } from '../tests/support/compare-page.ts';
import { madeUpLabels, madeUpPredictions, madeUpRows } from '../tests/support/made-up-results.ts';
import type { BenchSite } from './site.ts';
import { atMost, median, type Table } from './table.ts';
import { longestTaskRow, timed, watchTasks } from './watch.ts';

const TARGETS = { everythingMs: 2000, sliderMs: 250 };
const TASKS = 499;
const REPOSITORIES = 12;
/** The first four are in the built-in price table, so that prices are resampled too. */
const EXPLORERS = ['gpt-4.1', 'gpt-4.1-mini', 'gpt-4.1-nano', 'gpt-4o-mini', 'fifth', 'sixth'];
const BUDGETS = [1, 2, 3, 4, 5];

/** The Compare screen as a speaker uses it, on made-up results of the size of SWE-bench Verified. */
export function measureCompare(site: BenchSite): Promise<Table> {
  return site.inNewProfile(async (page) => {
    await addMadeUpResults(page, site.url);
    // From another screen, so that the worker starts cold and reads everything from storage.
    await page.goto(`${site.url}#/history`);
    await page.reload();
    const longestTask = await watchTasks(page);

    const opening = await timed(async () => {
      await page.locator('nav a[href^="#/compare"]').click();
      await page.locator('.frontier').waitFor({ state: 'attached' });
    });
    const everything = await timed(() =>
      Promise.all([
        page.waitForEvent('download'),
        page.locator('[aria-label="Export"] button:text-is("CSV")').click(),
      ]),
    );
    const steps: number[] = [];
    for (const top of BUDGETS) steps.push(await page.evaluate(slideTo, top));
    for (const [tab, shown] of Object.entries({ Table: '.figures', Tasks: '.cell' })) {
      await page.locator(`[aria-label="View"] label:has-text("${tab}") input`).check();
      await page.locator(shown).first().waitFor();
    }
    return {
      title: `Comparing ${EXPLORERS.length} explorers on ${TASKS} tasks, with 10,000 resamples`,
      rows: [
        atMost('Opening the screen', opening, TARGETS.everythingMs),
        atMost('Every interval, as CSV', everything, TARGETS.everythingMs),
        atMost('A step of the slider', median(steps), TARGETS.sliderMs),
        longestTaskRow('resampling', await longestTask()),
      ],
    };
  });
}

async function addMadeUpResults(page: Page, siteUrl: string): Promise<void> {
  const labels = madeUpLabels(TASKS, REPOSITORIES);
  const predictionsOf = (at: number) =>
    madeUpPredictions(
      labels,
      (task) => 1 + ((task * 37 + at) % (4 + at)),
      // Some runs report no usage, which costs the bootstrap more.
      (task) => ({
        agent_ms: (9000 + task * 31) / (1 + at),
        ...(task % 9 > 0 && { input_tokens: 5000 + task * 17, output_tokens: 300 }),
      }),
    );
  await addDataset(page, 'made-up', madeUpRows(labels), siteUrl);
  await addResults(page, Object.fromEntries(EXPLORERS.map((name, at) => [name, predictionsOf(at)])));
}

/** Runs in the page: from moving the candidate budget to the first frame with its figures. */
async function slideTo(top: number): Promise<number> {
  const slider = document.querySelector<HTMLInputElement>('input[type="range"]');
  const scope = document.querySelector('.scope');
  if (!slider || !scope) throw new Error('The Compare screen is not on show.');
  const [before, text] = [performance.now(), scope.textContent];
  slider.value = String(top);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  while (scope.textContent === text) await new Promise(requestAnimationFrame);
  return performance.now() - before;
}
