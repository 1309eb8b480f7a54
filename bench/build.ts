import type { Page } from '@playwright/test';
import type { BenchSite } from './site.ts';
import { atMost, baseline, median, relative, type Table } from './table.ts';
import { timed } from './watch.ts';

const TARGETS = { timesScout: 1.5, sliderMs: 50 };
const ROUNDS = 3;
const TEMPLATE = { title: 'Fuse two rankings', name: 'fuse-rankings' };

export function measureBuild(site: BenchSite): Promise<Table> {
  return site.inNewProfile(async (page) => {
    await page.goto(`${site.url}#/build`);
    await page.getByRole('button', { name: TEMPLATE.title }).click();
    // Indexes the snapshots.
    await timeExperiment(page, site.url, 'scout');

    const times = { scout: [] as number[], fusion: [] as number[] };
    for (let round = 0; round < ROUNDS; round++) {
      times.scout.push(await timeExperiment(page, site.url, 'scout'));
      times.fusion.push(await timeExperiment(page, site.url, TEMPLATE.name));
    }
    const scout = { name: 'scout', ms: median(times.scout) };

    await page.goto(`${site.url}#/build?pane=scout&task=webpack-01`);
    await page.getByText('MRR on').waitFor();
    await page.getByRole('table', { name: 'Evidence' }).waitFor();
    const steps: number[] = [];
    for (let step = 11; step <= 21; step++) steps.push(await page.evaluate(slideTo, step / 10));

    return {
      title: 'Build, on the 48 starter tasks',
      rows: [
        baseline('Scout', scout.ms),
        relative('The fusion template', median(times.fusion), scout, TARGETS.timesScout),
        atMost("A step of a slider on scout's workbench", median(steps), TARGETS.sliderMs),
      ],
    };
  });
}

async function timeExperiment(page: Page, siteUrl: string, explorer: string): Promise<number> {
  await page.goto(`${siteUrl}#/experiments`);
  await page.reload();
  await page.getByRole('button', { name: /^Remove / }).click();
  await page.getByRole('button', { name: `Add ${explorer}`, exact: true }).click();
  return timed(async () => {
    await page.locator('button:text-is("Start")').click();
    // Playwright's own wait would look only twice a second.
    await page.waitForFunction(() =>
      document.querySelector('[aria-label="Progress"] [role="status"]')?.textContent.includes('Finished'),
    );
  });
}

/** Runs in the page: from moving a slider until the frame with its ranking has been drawn. */
async function slideTo(factor: number): Promise<number> {
  const slider = document.querySelector<HTMLInputElement>('input[aria-label="words"]');
  const ranking = document.querySelector('[aria-label="Ranked files"]');
  if (!slider || !ranking) throw new Error('The workbench is not on show.');
  const [before, text] = [performance.now(), ranking.textContent];
  slider.value = String(factor);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  while (ranking.textContent === text)
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - before;
}
