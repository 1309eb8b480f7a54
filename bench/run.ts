/** `npm run bench` measures every part, and `npm run bench shell graph` only those. */
import { cpus } from 'node:os';
import { measureBuild } from './build.ts';
import { measureCompare } from './compare.ts';
import { measureFirstRanking } from './first-ranking.ts';
import { measureFirstVisit } from './first-visit.ts';
import { measureGrammars } from './grammars.ts';
import { measureGraph } from './graph.ts';
import { measureHybrid } from './hybrid.ts';
import { measureManyRuns } from './many-runs.ts';
import { measureShell } from './shell.ts';
import { BenchSite } from './site.ts';
import { formatTable, isMet } from './table.ts';
import { measureTerminal } from './terminal.ts';

const PARTS = {
  graph: measureGraph,
  shell: measureShell,
  zip: measureFirstRanking,
  terminal: measureTerminal,
  hybrid: measureHybrid,
  visit: measureFirstVisit,
  runs: measureManyRuns,
  build: measureBuild,
  compare: measureCompare,
  grammars: measureGrammars,
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Usage: npm run bench [${Object.keys(PARTS).join('] [')}]`);
  process.exit(2);
}

const site = await BenchSite.start();
try {
  const version = await site.inNewProfile((page) => Promise.resolve(page.context().browser()?.version()));
  console.log(`Chromium ${version ?? ''} on ${cpus().length} × ${cpus()[0]?.model ?? ''}\n`);
  for (const [name, measure] of Object.entries(PARTS)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    const table = await measure(site);
    console.log(formatTable(table));
    if (!isMet(table)) process.exitCode = 1;
  }
} finally {
  await site.close();
}
