import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { WEIGHTS } from '../../../src/search/scout/weights.ts';
import { dowser, readLines } from '../../support/cli.ts';
import { folderOf } from '../../support/folders.ts';
import { SHOP } from '../../support/scripted-run.ts';

const LAST_FILE = 'export default async ({ files }) => (await files()).slice(-1);\n';
const FIRST_TASK = ['run', '--dataset', 'starter', '--limit', '1', '--out', 'out'];

function shopWith(files: Record<string, string | Uint8Array>) {
  const inShop = Object.entries(SHOP).map(([path, text]) => [`shop/${path}`, text]);
  const cwd = folderOf({
    ...Object.fromEntries(inShop),
    'bug.md': 'The größe of the rate is wrong',
    ...files,
  });
  const locate = (...args: string[]) =>
    dowser(['locate', '--repo', 'shop', '--issue', 'bug.md', ...args], { cwd });
  return { cwd, locate };
}

describe('a script', () => {
  it('runs from its file, however that was saved', async () => {
    const { locate } = shopWith({
      'mine.js': LAST_FILE,
      '@me/mine.ts': `\ufeff${LAST_FILE.replace('{ files }', '{ files }: any').replace('\n', '\r\n')}`,
      'wide.js': Buffer.from(`\ufeff${LAST_FILE}`, 'utf16le'),
    });
    for (const file of ['./mine.js', '@me/mine.ts', 'wide.js'])
      expect(await locate('--explorer', file), file).toMatchObject({ code: 0, stdout: 'lib/tax.py\n' });
  });

  it.each([
    ['gone.js', /gone.js: There is no such file/],
    ['long.js', /long.js: A script may have 100,000 characters/],
    ['broken.js', /^dowser: Line 2: SyntaxError/],
    ['mine.py', /use --program COMMAND/],
  ])('%s is refused with its cause', async (file, message) => {
    const { locate } = shopWith({ 'long.js': ' '.repeat(100_001), 'broken.js': '\nlet let let' });
    expect(await locate('--explorer', file)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });

  it('is a stage of a cascade, and leaves another script as it is', async () => {
    const { cwd } = shopWith({
      'a.js': `export default () => ['a'];`,
      'b.js': `export default () => ['index.js'];`,
    });
    const stages = ['--cheap', 'b.js', '--strong', 'bm25', '--triggers', 'empty'];
    expect((await dowser([...FIRST_TASK, '--explorer', 'a.js,cascade', ...stages], { cwd })).code).toBe(0);
    const answerOf = (name: string) =>
      readLines(join(cwd, 'out', name, 'predictions.jsonl'))[0].predicted_files;
    expect([answerOf('a.js'), answerOf('cascade')]).toEqual([['a'], ['index.js']]);
  });

  it('in a link is shown, and runs only with --run-code', async () => {
    const { cwd } = shopWith({ 'mine.js': LAST_FILE });
    await dowser([...FIRST_TASK, '--explorer', 'mine.js'], { cwd });
    const link = (
      await dowser(['export', '--traces', 'out/traces.jsonl', '--format', 'link'], { cwd })
    ).stdout.match(/\S*#\S+/)[0];
    const shown = await dowser(['replay', link]);
    expect([shown.stdout, shown.stderr]).toEqual([
      expect.stringMatching(/^Not checked/),
      expect.stringContaining(LAST_FILE),
    ]);
    expect((await dowser(['replay', link, '--run-code'])).stdout).toMatch(/^Tool results match/);
  });
});

describe('a program', () => {
  it('in Python calls the context, and gives its locations', async () => {
    const { stdout, stderr } = await shopWith({}).locate(
      '--program',
      `python3 "${resolve('examples/program.py')}"`,
    );
    expect(stdout).toBe('lib/tax.py\nlib/cart.py\n');
    expect(stderr).toContain('Looking for größe, rate, wrong');
  });

  it.each([
    ['console.log("hello")', /Each line must be a JSON object .* it wrote "hello"/],
    ['process.exit(3)', /ended with status 3 before it gave its locations/],
    ['console.log(\'{"locations": 1}\')', /The answer is 1\./],
    ['setInterval(() => {}, 1000)', /no answer within 1 s/],
    ['for (;;) require("fs").writeSync(1, "x".repeat(4096))', /over 20 MB in one line/],
  ])('that does %s gets a clear message', async (code, message) => {
    const { locate } = shopWith({ 'mine.cjs': code });
    const limit = code.startsWith('setInterval') ? ['--time-limit', '1'] : [];
    expect(await locate('--program', 'node mine.cjs', ...limit)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });

  it('is not resumed once it has been edited, and its traces do not hold its command', async () => {
    const { cwd } = shopWith({ 'mine.cjs': `console.log('{"locations": ["index.js"]}')` });
    const run = () => dowser([...FIRST_TASK, '--program', 'node mine.cjs --key=sesame'], { cwd });
    expect((await run()).code).toBe(0);
    expect(readFileSync(join(cwd, 'out/traces.jsonl'), 'utf8')).not.toContain('sesame');
    expect((await run()).stderr).toContain('Resuming after 1 finished run');
    writeFileSync(join(cwd, 'mine.cjs'), '');
    expect((await run()).stderr).toContain('Choose another --out');
  });
});

describe("scout's weights", () => {
  const backwards = Object.fromEntries(
    Object.entries(WEIGHTS.files).map(([signal, weight]) => [signal, -weight]),
  );

  it('come from a file that fit wrote', async () => {
    const { locate } = shopWith({
      'fitted.json': JSON.stringify({ ...WEIGHTS, files: backwards }),
      'other.json': '{}',
    });
    const firstOf = async (...flags: string[]) =>
      (await locate('--explorer', 'scout', ...flags)).stdout.split('\n')[0];
    expect([await firstOf(), await firstOf('--weights', 'fitted.json')]).toEqual([
      'lib/tax.py',
      'lib/cart.py',
    ]);
    expect((await locate('--explorer', 'scout', '--weights', 'other.json')).stderr).toMatch(
      /--weights: These are not weights .*: (it is not|files is)/,
    );
  });

  it('of version 2 still open, with a word on the signals that are gone', async () => {
    const old = { ...WEIGHTS, filesWithHistory: undefined, files: { 'words.all': 1, 'words.prose': 1 } };
    const { code, stderr } = await shopWith({ 'old.json': JSON.stringify(old) }).locate(
      '--explorer',
      'scout',
      '--weights',
      'old.json',
    );
    expect([code, stderr]).toEqual([0, expect.stringContaining('another version of scout')]);
  });

  it('take an emphasis, and refuse one that names no evidence', async () => {
    const { stderr } = await shopWith({}).locate('--explorer', 'scout', '--emphasis', 'stak=2');
    expect(stderr).toMatch(/--emphasis: Expected KIND=FACTOR/);
  });
});
