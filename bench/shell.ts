import { execFileSync } from 'node:child_process';
import { countOccurrences } from '../src/shell/lines.ts';
import { COPIES, django, tenTimesDjango, type Corpus } from './corpus.ts';
import type { BenchSite } from './site.ts';
import { baseline, median, relative, type Row, type Table } from './table.ts';
import type { CommandTime } from './worker.ts';

const ROUNDS = 9;
const SCALE_LIMIT = 1.2 * COPIES;

/** Ripgrep is told to read every file, as grep does. */
const ripgrep = (pattern: string) => ['rg', '--no-config', '--no-ignore', '--hidden', '-n', pattern, '.'];

const COMMANDS = [
  { name: 'grep, a literal', ours: 'grep -rn get_queryset .', native: ripgrep('get_queryset') },
  { name: 'grep, a short literal', ours: 'grep -rn TODO .', native: ripgrep('TODO') },
  {
    name: 'grep, a pattern',
    ours: String.raw`grep -rnE 'class \w+Error\(' .`,
    native: ripgrep(String.raw`class \w+Error\(`),
  },
  { name: 'find -name', ours: "find . -name '*query*.py'", native: ['find', '.', '-name', '*query*.py'] },
];

export async function measureShell(site: BenchSite): Promise<Table> {
  const [small, large] = [await measureOn(site, django()), await measureOn(site, tenTimesDjango())];
  const rows = COMMANDS.flatMap(({ name, native: [program = ''] }, at): Row[] => {
    const [once, tenfold] = [small[at], large[at]];
    if (!once || !tenfold) return [];
    return [
      relative(name, once.ours, { name: program, ms: once.native }, 1),
      baseline('  its first run', once.first),
      relative('  ten times the files', tenfold.ours, { name: program, ms: tenfold.native }, 1),
      relative('', tenfold.ours, { name: 'Django', ms: once.ours }, SCALE_LIMIT),
    ];
  });
  return { title: 'The shell, against native programs', rows };
}

function measureOn(site: BenchSite, corpus: Corpus) {
  return site.onBenchPage(corpus, async (page, zipUrl) => {
    const commands = COMMANDS.flatMap(({ ours }) => Array<string>(ROUNDS).fill(ours));
    const times = await page.evaluate(([url, all]) => bench.runCommands(url, all), [
      zipUrl,
      commands,
    ] as const);
    return COMMANDS.map(({ ours, native }, at) => {
      const ourRuns = times.slice(at * ROUNDS, (at + 1) * ROUNDS);
      const nativeRuns = ourRuns.map(() => runNative(native, corpus.folder));
      const lineCounts = new Set([...ourRuns, ...nativeRuns].map(({ lines }) => lines));
      if (lineCounts.size > 1) throw new Error(`${ours} and ${native.join(' ')} print different lines.`);
      const middle = (runs: CommandTime[]) => median(runs.map(({ ms }) => ms));
      return { first: ourRuns[0]?.ms ?? NaN, ours: middle(ourRuns), native: middle(nativeRuns) };
    });
  });
}

/** Less the time that it takes Node to start any program. */
function runNative([program = '', ...args]: string[], cwd: string): CommandTime {
  const start = performance.now();
  execFileSync('true');
  const started = performance.now();
  const output = execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  return { ms: performance.now() - started - (started - start), lines: countOccurrences(output, '\n') };
}
