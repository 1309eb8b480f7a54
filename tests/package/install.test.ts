import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { readLines } from '../support/cli.ts';
import { commitAll, folderOf, git, writeFiles } from '../support/folders.ts';
import { connectMcp } from '../support/mcp.ts';

const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, stdio: 'pipe' });

/** The working tree, with changes not yet committed. Packing writes to it, which must not disturb other tests. */
function copyOfProject() {
  const folder = folderOf();
  const paths = git('.', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths.filter(existsSync)) cpSync(path, join(folder, path));
  return folder;
}

function fromTarball() {
  const [project, folder] = [copyOfProject(), folderOf()];
  symlinkSync(resolve('node_modules'), join(project, 'node_modules'), 'junction');
  // The git URL is built from nothing.
  cpSync('dist', join(project, 'dist'), { recursive: true });
  run(project, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

function fromGit() {
  const folder = copyOfProject();
  commitAll(folder);
  return `git+${pathToFileURL(folder).href}`;
}

it.each([
  ['a tarball', fromTarball],
  ['a git URL', fromGit],
])(
  'runs the starter set, locate and mcp, is a typed library and serves the app, once installed from %s',
  async (_, source) => {
    const folder = folderOf({ 'package.json': '{}' });
    run(folder, 'npm', 'install', '--prefer-offline', source());
    const dowser = join(folder, 'node_modules/.bin/dowser');

    run(folder, dowser, 'run', '--dataset', 'starter', '--explorer', 'bm25');
    const statuses = readLines(join(folder, 'dowser-results/predictions.jsonl')).map(({ status }) => status);
    expect(statuses).toEqual(Array(48).fill('answered'));
    expect(String(run(folder, dowser, 'sh', '--repo', '.', 'cat package.json'))).toContain('dowser');

    writeFiles(folder, { 'shop/tax.py': 'def rate(): pass\n' });
    const graph = execFileSync(dowser, ['graph', '--repo', 'shop', '--json'], {
      cwd: folder,
      env: { ...process.env, XDG_CACHE_HOME: folder },
      stdio: 'pipe',
    });
    expect(JSON.parse(String(graph)).nodes).toContainEqual({ id: 'tax.py:rate', kind: 'function' });

    const env = { XDG_CACHE_HOME: folder };
    const inShop = { cwd: join(folder, 'shop'), env: { ...process.env, ...env }, encoding: 'utf8' } as const;
    expect(execFileSync(dowser, ['locate', 'The rate is wrong'], inShop)).toBe('tax.py\ntax.py:rate\n');
    const script =
      "import { locate } from 'dowser'; console.log((await locate({ repo: '.', issue: 'rate' })).files[0])";
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], inShop)).toBe('tax.py\n');
    const mcp = await connectMcp([dowser, 'mcp'], env, inShop.cwd);
    onTestFinished(mcp.close);
    expect((await mcp.call('locate', { issue: 'The rate is wrong' })).text).toContain('tax.py:1');

    // The examples import the package by name, so they are its user. One wrong call shows that the types are real.
    cpSync(join(folder, 'node_modules/dowser/examples'), join(folder, 'examples'), { recursive: true });
    writeFiles(folder, {
      'examples/package.json': '{ "type": "module" }',
      'examples/wrong.js': `import { defineExplorer } from 'dowser';
      // @ts-expect-error A path is a string.
      defineExplorer({ name: '', summary: '', explore: async ({ read }) => [(await read(1)) ?? ''] });`,
    });
    expect(
      String(run(folder, process.execPath, 'examples/count-words.js', 'shop', 'rate', 'tax.py')),
    ).toContain('MRR 1');
    const checks = [
      '--noEmit',
      '--strict',
      '--checkJs',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--types',
      'node',
    ];
    const examples = readdirSync(join(folder, 'examples')).filter((name) => name.endsWith('.js'));
    run(
      join(folder, 'examples'),
      resolve('node_modules/.bin/tsc'),
      ...checks,
      '--typeRoots',
      resolve('node_modules/@types'),
      ...examples,
    );

    const server = spawn(dowser, ['serve', '--port', '0'], { cwd: folder });
    onTestFinished(() => void server.kill());
    const [address] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    const page = await fetch(address);
    expect(page.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
    const [, entry] = /<script[^>]+src="([^"]+)"/.exec(await page.text());
    expect((await fetch(new URL(entry, address))).headers.get('content-type')).toContain('javascript');
  },
);
