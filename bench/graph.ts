import type { Page } from '@playwright/test';
import type { History } from '../src/snapshot/history.ts';
import { formatCount } from '../src/text/format.ts';
import { CALLS } from './calls.ts';
import { django } from './corpus.ts';
import { readSeededHistory } from './history.ts';
import { ISSUES } from './issues.ts';
import type { Round } from './page.ts';
import type { BenchSite } from './site.ts';
import { atMost, baseline, formatMs, median, relative, type Row, type Table } from './table.ts';
import { longestTaskRow, watchTasks } from './watch.ts';

const ROUNDS = 5;
const TARGETS = {
  coldOverBare: 2,
  reopenOverCold: 0.15,
  historyOverCold: 0.2,
  callMs: 50,
  scoutMs: 150,
  progressSteps: 10,
};

export async function measureGraph(site: BenchSite): Promise<Table> {
  const { history, gitMs, cloneMs } = await readSeededHistory();
  const rounds = await site.onBenchPage(django(), (page, zipUrl) => measureRounds(page, zipUrl, history));
  const middle = (figure: (round: Round) => number | undefined) =>
    median(rounds.map((round) => figure(round) ?? NaN));
  const bare = { name: 'bare', ms: middle((round) => round.bare.ms) };
  const cold = { name: 'cold', ms: middle((round) => round.cold) };
  const reopening = middle((round) => round.reopen);
  const indexHistory = middle((round) => round.indexHistory);
  const calls = CALLS.map(({ tool }, at) => ({ tool, ms: middle((round) => round.calls[at]) }));
  const slowest = (name: string) =>
    Math.max(...calls.filter(({ tool }) => tool === name).map(({ ms }) => ms));
  const scouting = Math.max(...ISSUES.map((_, at) => middle((round) => round.scouting[at])));

  const { files = 0, threads = 0 } = rounds[0]?.bare ?? {};
  return {
    title: `The graph of Django: ${formatCount(files, 'distinct source file')} on ${formatCount(threads, 'worker')}`,
    rows: [
      baseline('Bare parse', bare.ms),
      relative('Cold graph and indexes', cold.ms, bare, TARGETS.coldOverBare),
      relative('Reopening', reopening, cold, TARGETS.reopenOverCold),
      relative(
        'Seeded history, read by git and indexed',
        gitMs + indexHistory,
        cold,
        TARGETS.historyOverCold,
      ),
      baseline('Reading it as a tab does, once', cloneMs),
      ...Array.from(new Set(CALLS.map(({ tool }) => tool)), (tool) =>
        atMost(`Slowest ${tool}`, slowest(tool), TARGETS.callMs),
      ),
      atMost('Slowest answer of scout', scouting, TARGETS.scoutMs),
      ...(await site.inNewProfile((page) => measureScreen(page, site.url))),
    ],
  };
}

async function measureRounds(page: Page, zipUrl: string, history: History): Promise<Round[]> {
  const rounds: Round[] = [];
  while (rounds.length < ROUNDS) {
    const round = await page.evaluate(([url, past]) => bench.graphRound(url, past), [
      zipUrl,
      history,
    ] as const);
    console.error(
      `Round ${rounds.push(round)}: bare ${formatMs(round.bare.ms)}, cold ${formatMs(round.cold)}`,
    );
  }
  return rounds;
}

/** The app itself, as a user meets it: a cold build on the Graph screen, then a search and a picture. */
async function measureScreen(page: Page, siteUrl: string): Promise<Row[]> {
  await page.goto(`${siteUrl}#/explore?task=own&explorer=bm25`);
  await page.getByLabel('Choose an archive').setInputFiles(django().zip);
  await page.locator('path.file').first().waitFor();

  const longestTask = await watchTasks(page);
  const progress = await page.evaluateHandle(() => {
    const seen = new Set<number | undefined>();
    const observer = new MutationObserver(() => seen.add(document.querySelector('progress')?.value));
    observer.observe(document.body, { subtree: true, attributeFilter: ['value'] });
    return seen;
  });
  await page.locator('nav button.more').click();
  await page.locator('nav a[href^="#/graph"]').click();
  await page.locator('[aria-label="Entities"]').waitFor();
  await page.locator('input[type="search"]').fill('QuerySet');
  await page.keyboard.press('Enter');
  await page.locator('.centre').waitFor();
  await page.locator('.cm-line.marked').first().waitFor();

  const steps = await progress.evaluate(({ size }) => size);
  const target = { text: `≥ ${TARGETS.progressSteps}`, met: steps >= TARGETS.progressSteps };
  return [
    longestTaskRow('indexing', await longestTask()),
    { measure: 'Progress updates', figure: String(steps), target },
  ];
}
