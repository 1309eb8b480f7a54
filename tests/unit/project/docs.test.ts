import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Lexer, marked, type Token, type Tokens } from 'marked';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { toJsonLines } from '../../../src/datasets/json-lines.ts';
import { MANUAL_PAGES } from '../../../src/ui/shell/screens.ts';
import { benchmarkRow } from '../../support/benchmarks.ts';
import { dowser, readLines } from '../../support/cli.ts';
import { folderOf, writeFiles } from '../../support/folders.ts';
import { zipOf } from '../../support/own-code.ts';
import { CLEAN_SHOP, MESSY_SHOP } from '../../support/shop-pair.ts';

const PAGES = String(execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.md']))
  .split('\n')
  .filter(existsSync);

function partsOf<Part>(page: string, ...types: string[]): Part[] {
  const parts: Token[] = [];
  void marked.walkTokens(Lexer.lex(readFileSync(page, 'utf8')), (token) => void parts.push(token));
  return parts.filter(({ type }) => types.includes(type)) as Part[];
}

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  partsOf<Tokens.Heading>(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** The words after `dowser` in each command of a page, whether in a block or in a sentence. */
function commandsOf(page: string): string[][] {
  const parts = partsOf<Tokens.Code>(page, 'code', 'codespan').filter(({ lang }) => lang !== 'text');
  const code = parts
    .filter(({ text }) => !text.includes('mcp add'))
    .map(({ text }) => text.replaceAll('\\\n', ''));
  const commands = code.flatMap((text) => [...text.matchAll(/(?:^|\s)dowser (?:"--" )?([a-z][^|\n]*)/g)]);
  return commands.map(([, words]) => words.trim().split(/\s+/));
}

it('has no link to a page or a heading that is not there', () => {
  const broken = PAGES.flatMap((page) =>
    partsOf<Tokens.Link>(page, 'link', 'image').flatMap(({ href }) => {
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(page), path) : page;
      const holds =
        /^\w+:/.test(href) || (existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)));
      return holds ? [] : `${page}: ${href}`;
    }),
  );
  expect(broken).toEqual([]);
});

it('lists every page of the manual in the README', () => {
  const listed = partsOf<Tokens.Link>('README.md', 'link').map(({ href }) => href);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
});

it('shows only verbs and flags that the command line has', async () => {
  const commands = PAGES.flatMap(commandsOf);
  expect(commands.length).toBeGreaterThan(50);
  for (const verb of new Set(commands.map(([first]) => first))) {
    const { stdout: help } = await dowser([verb, '--help']);
    expect(help).toContain(`Usage: dowser ${verb} `);
    const shown = commands.filter(([first]) => first === verb).flat();
    const flags = shown.flatMap((word) => /^\[?(--[a-z-]+)/.exec(word)?.[1] ?? []);
    expect(help.match(/--[a-z-]+/g), verb).toEqual(expect.arrayContaining(flags));
  }
});

it('gives npm no bare --, which PowerShell drops, so that npm takes the flags after it', () => {
  const code = PAGES.flatMap((page) => partsOf<Tokens.Code>(page, 'code', 'codespan'));
  const commands = code.flatMap(({ text }) => text.match(/\bnpm .*/g) ?? []);
  expect(commands).toContainEqual(expect.stringContaining('dowser "--" locate'));
  expect(commands.filter((command) => command.includes(' -- '))).toEqual([]);
});

/** Saves each script of a page under the name in its first line, and then runs the page's commands in order. */
async function follow(page: string, cwd = folderOf()): Promise<string[]> {
  const printed = [];
  for (const { lang, text } of partsOf<Tokens.Code>(page, 'code')) {
    if (lang === 'js') writeFiles(cwd, { [/^\/\/ (\S+)/.exec(text)![1]]: text });
    for (const line of lang === 'sh' ? text.split('\n') : []) {
      const { code, stdout, stderr } = await dowser(line.replaceAll("'", '').split(' ').slice(1), {
        cwd,
        env: { XDG_CACHE_HOME: cwd },
      });
      expect(code, `${line}\n${stderr}`).toBe(0);
      printed.push(stdout);
    }
  }
  return printed;
}

it("quotes the agent's trace to the letter, and replays it", async () => {
  const page = 'docs/tutorial-agent.md';
  const { events } = readLines('datasets/recorded/guided-1.7b/traces.jsonl').find(
    ({ spec }) => spec.task.id === 'preact-02',
  );
  const said = events.flatMap(({ user, text, output }) => [user, text, output]).join('\n');
  const quotes = partsOf<Tokens.Code>(page, 'code').filter(({ lang }) => lang === 'text');
  expect(quotes.map(({ text }) => said.includes(text))).toEqual(Array(5).fill(true));
  expect(await follow(page)).toEqual([expect.stringContaining('Tool results match')]);
});

it('gives what the tutorial on explorers says that it will', async () => {
  const [, alone, , withScout] = await follow('docs/tutorial-explorer.md');
  const signsIn = (report: string) => /(\d+) won, (\d+) lost, (\d+) tied/.exec(report)!.slice(1).map(Number);
  expect(signsIn(alone)[1]).toBeGreaterThan(6);
  expect(signsIn(withScout)[2]).toBeGreaterThan(6);
}, 180_000);

it('gives what the tutorial on benchmarks says that it will', async () => {
  const [, few, , all, , ablated, published] = await follow('docs/tutorial-benchmark.md');
  expect(few).toContain('could be chance');
  expect(all).toMatch(/scout: It is .* better than the reference/);
  expect(ablated).toContain('The data do not tell it from the reference');
  expect(published).toContain('Loc-Bench');
}, 180_000);

it("runs the library's example", async () => {
  const cwd = folderOf({ 'lib/tax.py': 'VAT_RATE = 19\n' });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/dowser'), 'junction');
  symlinkSync(resolve('node_modules/zod'), join(cwd, 'node_modules/zod'), 'junction');
  writeFiles(cwd, { '.gitignore': 'node_modules\n*.mjs\ndowser\n' });
  await follow('docs/library.md', cwd);
  const env = { ...process.env, XDG_CACHE_HOME: cwd };
  expect(String(execFileSync(process.execPath, ['no-tests.mjs'], { cwd, env }))).toMatch(
    /'lib\/tax.py'.* 1\n/,
  );
});

it("has the command line's own help as its reference", () => {
  const made = execFileSync('npx', ['tsx', 'scripts/command-line-page.ts'], { encoding: 'utf8' });
  expect(readFileSync('docs/command-line.md', 'utf8')).toBe(made);
});

it('has the page and the heading that each screen links to', () => {
  for (const { page = 'README', section } of Object.values(MANUAL_PAGES))
    expect(anchorsOf(`docs/${page}.md`)).toEqual(expect.arrayContaining(section ? [section] : []));
});

/** What the manual's examples suppose that the reader has. */
function readersFolder(): string {
  const task = { instance_id: 'shop-1', repo: 'acme/shop', problem_statement: 'The tax is rounded wrongly' };
  const label = { instance_id: task.instance_id, gold_files: ['lib/tax.js'] };
  const under = (folder: string) =>
    Object.entries(CLEAN_SHOP).map(([path, text]) => [join(folder, path), text]);
  return folderOf({
    ...Object.fromEntries(['.', 'project', 'path/to/project', 'before'].flatMap(under)),
    'after.zip': zipOf('shop', MESSY_SHOP).buffer,
    'bug.md': task.problem_statement,
    'sheet.csv': Papa.unparse([benchmarkRow('a')]),
    'my-tasks/tasks.jsonl': toJsonLines([{ ...task, base_commit: 'abc' }]),
    'my-tasks/labels.jsonl': toJsonLines([label]),
    'out/traces.jsonl': readFileSync('datasets/recorded/scout/traces.jsonl'),
  });
}

it("runs each example on a reader's own files that needs no model or download", async () => {
  const examples = PAGES.flatMap(commandsOf)
    .map((words) => words.join(' ').replace(/ [>#] .*/, ''))
    .filter(
      (command) =>
        /bug\.md|sheet\.csv|--repo project|my-tasks| out\/traces/.test(command) &&
        !command.includes('-endpoint'),
    );
  expect(examples.length).toBeGreaterThanOrEqual(9);
  for (const command of examples) {
    const { code, stderr } = await dowser(command.split(' '), { cwd: readersFolder() });
    expect.soft(code, `${command}\n${stderr}`).toBe(0);
  }
});
