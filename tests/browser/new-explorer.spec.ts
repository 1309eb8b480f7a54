import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '../support/browser.ts';
import { readLines } from '../support/cli.ts';
import { chooseSample, progress } from '../support/experiments-page.ts';
import { button, panel, rankedFiles, runToScore } from '../support/explore-page.ts';

const FILE = `
import * as z from 'zod';
import { defineExplorer } from './explorer.ts';

export const grep = defineExplorer({
  name: 'grep',
  summary: 'Lists the files that throw an error.',
  config: z.object({ maxFiles: z.int().min(1).default(3).describe('How many files to list') }),
  async explore({ sh }, { maxFiles }) {
    return (await sh('grep -rl "throw new" * | sort')).split('\\n').slice(0, maxFiles);
  },
});
`;
const LINE = "export { grep } from './grep.ts';\n";

/** A copy of the project with that file and that line, built. Gives its command line. */
async function buildWithNewExplorer(folder: string): Promise<string> {
  const sources = ['src', 'workers', 'scripts', 'datasets', 'public'];
  const settings = readdirSync('.').filter((name) => /\.(html|json|config\.[jt]s)$/.test(name));
  for (const name of [...sources, ...settings]) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');

  writeFileSync(join(folder, 'src/explorers/grep.ts'), FILE);
  appendFileSync(join(folder, 'src/explorers/built-in.ts'), LINE);

  for (const config of ['vite.config.ts', 'vite.cli.config.ts'])
    await node(['node_modules/vite/bin/vite.js', 'build', '--config', config], folder);
  return join(folder, 'dist/cli/main.js');
}

async function node(args: string[], cwd: string): Promise<string> {
  const env = { ...process.env, XDG_CACHE_HOME: cwd };
  return (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
}

test('a new explorer with a setting is one file and one line', async ({ page }) => {
  test.slow();
  const folder = mkdtempSync(join(tmpdir(), 'dowser-new-'));
  const cli = await buildWithNewExplorer(folder);
  const dowser = (...args: string[]) => node([cli, ...args], folder);
  const server = spawn(process.execPath, [cli, 'serve', '--port', '0']);
  try {
    const [site] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    const link = page.getByRole('textbox', { name: 'Link', exact: true });
    async function setMaxFiles(count: number) {
      await button(page, 'Settings').last().click();
      await page.getByLabel('Max files').fill(String(count));
      await button(page, 'Done').click();
    }

    await test.step('on the command line', async () => {
      expect(await dowser('run', '--help')).toMatch(/For grep:\s+--max-files <n>\s+How many files to list/);
      await dowser(
        'run',
        '--dataset',
        'starter',
        '--limit',
        '1',
        '--explorer',
        'grep',
        '--max-files',
        '2',
        '--out',
        'out',
      );
    });
    const [{ predicted_files }] = readLines(join(folder, 'out/predictions.jsonl'));
    expect(predicted_files).toHaveLength(2);

    await test.step('on Explore', async () => {
      await page.goto(`${site}#/explore?task=axios-01`);
      await button(page, 'All explorers').click();
      await page.getByRole('button', { name: 'Lists the files that throw' }).click();
      await setMaxFiles(2);
      await runToScore(page);
      await expect(rankedFiles(page).getByRole('link')).toHaveText(predicted_files);
      await expect(panel(page, 'Ranking')).toContainText('grep · max files 2');
    });

    await test.step('in a link, which replays', async () => {
      await page.getByRole('button', { name: /^Share/ }).click();
      const address = await link.inputValue();
      expect(JSON.parse(await dowser('replay', address, '--json'))).toMatchObject({
        verdict: 'matches',
        files: predicted_files,
      });
      await page.goto(address);
      await expect(panel(page, 'Shared with you')).toContainText('Tool results match');
    });

    await test.step('in an experiment, and in the link to its set-up', async () => {
      await page.goto(`${site}#/experiments`);
      await button(page, 'Add grep').click();
      await setMaxFiles(1);
      await chooseSample(page, 2);
      await button(page, 'Share this set-up').click();
      const address = await link.inputValue();
      await page.keyboard.press('Escape');
      await button(page, 'Start').click();
      await expect(progress(page)).toContainText('4 of 4 runs');
      await expect(page.getByRole('main')).toContainText('grep · max files 1');
      await page.goto(address);
      await expect(button(page, 'Use this set-up')).toBeEnabled();
      await expect(page.getByRole('main')).toContainText('grep · max files 1');
    });
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
