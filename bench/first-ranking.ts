import type { Page } from '@playwright/test';
import { formatBytes } from '../src/text/format.ts';
import { COPIES, django, tenTimesDjango, type Corpus } from './corpus.ts';
import { ISSUES } from './issues.ts';
import type { BenchSite } from './site.ts';
import { atMost, baseline, formatMs, median, relative, type Table } from './table.ts';
import { longestTaskRow, peakMemory, shown, timed, watchTasks } from './watch.ts';

const ROUNDS = 3;
const TARGETS = { provisional: 1.5, overBare: 4, tenfold: 1.2 * COPIES, bytes: 2e9 };

/** From dropping a zip on the app to scout's ranking, with nothing stored. */
export async function measureFirstRanking(site: BenchSite): Promise<Table> {
  const drop = (corpus: Corpus) => site.inNewProfile((page) => dropAndRank(page, site.url, corpus));
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const bare = await site.onBenchPage(django(), (page, zipUrl) =>
      page.evaluate((url) => bench.bareParse(url), zipUrl),
    );
    rounds.push({ bare: bare.ms, ...(await drop(django())) });
  }
  const bare = { name: 'bare', ms: median(rounds.map((round) => round.bare)) };
  const once = { name: 'Django', ms: median(rounds.map(({ ms }) => ms)) };
  const tenfold = await drop(tenTimesDjango());
  return {
    title: "From a dropped zip to scout's first ranking",
    rows: [
      baseline('Bare parse', bare.ms),
      relative(
        'Django, to a provisional ranking',
        median(rounds.map(({ provisional }) => provisional)),
        bare,
        TARGETS.provisional,
      ),
      relative('Django', once.ms, bare, TARGETS.overBare),
      relative('Ten times the files', tenfold.ms, once, TARGETS.tenfold),
      atMost(
        "The tab's memory, Django",
        median(rounds.map(({ bytes }) => bytes)),
        TARGETS.bytes,
        formatBytes,
      ),
      atMost("The tab's memory, ten times the files", tenfold.bytes, TARGETS.bytes, formatBytes),
      longestTaskRow('Django', median(rounds.map(({ longestTask }) => longestTask))),
      longestTaskRow('ten times the files', tenfold.longestTask),
    ],
  };
}

async function dropAndRank(page: Page, siteUrl: string, { name, zip }: Corpus) {
  await page.goto(`${siteUrl}#/explore?task=own&explorer=scout`);
  await page.getByLabel('Your issue').fill(ISSUES[0] ?? '');
  const longestTask = await watchTasks(page);
  const added = await timed(async () => {
    await page.locator('label:has-text("Choose an archive") input').setInputFiles(zip);
    await shown(page, 'path.folder');
  });
  const looked = await timed(async () => {
    await page.locator('button:text-is("Run")').click();
    await shown(page, '[aria-label="Provisional ranking"] li');
  });
  const ranked = looked + (await timed(() => shown(page, '[aria-label="Ranked files"] li')));
  console.error(
    `${name}: added in ${formatMs(added)}, a first look in ${formatMs(looked)}, ranked in ${formatMs(ranked)}`,
  );
  return {
    provisional: added + looked,
    ms: added + ranked,
    bytes: await peakMemory(page),
    longestTask: await longestTask(),
  };
}
