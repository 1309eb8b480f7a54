import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../tests/support/cli.ts';
import { djangoFolder } from '../tests/support/django.ts';
import { connectMcp } from '../tests/support/mcp.ts';
import { seededGitDirectory } from './history.ts';
import { ISSUES } from './issues.ts';
import { baseline, median, relative, type Table } from './table.ts';
import { timed } from './watch.ts';

const ROUNDS = 7;
const TARGETS = { overBareStart: 10, overWarm: 5 };
const ISSUE = ISSUES[1] ?? '';

/** `dowser locate` and `dowser mcp` in a checkout of Django that has a history. */
export async function measureTerminal(): Promise<Table> {
  const folder = mkdtempSync(join(tmpdir(), 'dowser-bench-'));
  const [checkout, env] = [join(folder, 'django'), { XDG_CACHE_HOME: join(folder, 'cache') }];
  try {
    cpSync(djangoFolder(), checkout, { recursive: true });
    cpSync(seededGitDirectory(), join(checkout, '.git'), { recursive: true });
    for (const args of [
      ['config', 'core.bare', 'false'],
      ['add', '--all'],
    ])
      execFileSync('git', args, { cwd: checkout });
    // Until the files are old enough for their times to be trusted.
    await sleep(2500);

    const locate = () => processorMs([CLI, 'locate', ISSUE], checkout, env);
    locate();
    const rounds = Array.from({ length: ROUNDS }, () => ({
      bare: processorMs(['-e', '0'], checkout, env),
      again: locate(),
    }));
    const bare = { name: 'bare', ms: median(rounds.map(({ bare }) => bare)) };
    const { warm, edited } = await timeMcp(checkout, env);
    return {
      title: 'The terminal, in a checkout of Django',
      rows: [
        baseline('A bare start of Node, in processor time', bare.ms),
        relative(
          'A second locate, in processor time',
          median(rounds.map(({ again }) => again)),
          bare,
          TARGETS.overBareStart,
        ),
        baseline('A warm answer over MCP', warm),
        relative('An answer after one file was edited', edited, { name: 'warm', ms: warm }, TARGETS.overWarm),
      ],
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** With its threads and the git that it starts. */
function processorMs(args: string[], cwd: string, env: object): number {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1';
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  const { stderr, status } = spawnSync('bash', ['-c', script, 'bash', process.execPath, ...args], options);
  if (status !== 0) throw new Error(`node ${args.slice(0, 2).join(' ')} failed.`);
  return stderr.split(' ').reduce((ms, seconds) => ms + 1000 * Number(seconds), 0);
}

async function timeMcp(checkout: string, env: Record<string, string>) {
  const { call, close } = await connectMcp([CLI, 'mcp', '--repo', checkout], env);
  async function ask(): Promise<void> {
    const { text, isError } = await call('locate', { issue: ISSUE });
    if (isError) throw new Error(text);
  }
  try {
    await ask();
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const warm = await timed(ask);
      appendFileSync(
        join(checkout, 'django/db/models/query.py'),
        `\ndef added_${round}(model):\n    return QuerySet(model).all()\n`,
      );
      rounds.push({ warm, edited: await timed(ask) });
    }
    console.error(`After each edit: ${rounds.map(({ edited }) => Math.round(edited)).join(', ')} ms`);
    return {
      warm: median(rounds.map(({ warm }) => warm)),
      edited: median(rounds.map(({ edited }) => edited)),
    };
  } finally {
    await close();
  }
}
