import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, mergeConfig, preview, type InlineConfig } from 'vite';
import { findChromium } from '../scripts/chromium.js';
import { joinParts, jsonPart } from '../src/graph/build/parts.ts';
import { djangoFolder, djangoSnapshot } from '../tests/support/django.ts';
import siteConfig from '../vite.config.ts';
import { measureCompare } from './compare.ts';
import type { Round } from './page.ts';
import { formatMs, report } from './report.ts';
import { measureScreen } from './screen.ts';

const ROUNDS = 5;
const SNAPSHOT_FILE = 'django.bin';

/** The benchmark's page beside the app's, in one build. */
async function buildPage(outDir: string): Promise<InlineConfig> {
  const config: InlineConfig = mergeConfig(siteConfig, {
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { outDir, rolldownOptions: { input: ['index.html', 'bench/index.html'] } },
    preview: { host: '127.0.0.1', port: 0 },
  } satisfies InlineConfig);
  await build(config);

  const { files, blobs } = djangoSnapshot();
  const contents = files.map(({ hash }) => blobs.get(hash) ?? new Uint8Array());
  await writeFile(join(outDir, SNAPSHOT_FILE), joinParts([jsonPart(files), ...contents]));
  return config;
}

async function measure(siteUrl: string, folder: string): Promise<{ text: string; allMet: boolean }[]> {
  const [profile, archive] = [join(folder, 'profile'), join(folder, 'django.tar')];
  execFileSync('tar', ['-cf', archive, '-C', djangoFolder(), '.']);
  // With a profile, IndexedDB is on disk, as a user's is. Without one it would be in memory.
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    serviceWorkers: 'block',
  });
  try {
    console.log(
      `Chromium ${context.browser()?.version() ?? ''} on ${cpus().length} × ${cpus()[0]?.model ?? ''}`,
    );
    const page = await context.newPage();
    await page.goto(`${siteUrl}bench/`);
    const rounds: Round[] = [];
    while (rounds.length < ROUNDS) {
      const round = await page.evaluate((url) => measureRound(url), siteUrl + SNAPSHOT_FILE);
      const [bare, cold, reopen] = [formatMs(round.bare.ms), formatMs(round.cold), formatMs(round.reopen)];
      console.error(
        `Round ${rounds.push(round)} of ${ROUNDS}: bare ${bare}, cold ${cold}, reopening ${reopen}`,
      );
    }
    const graph = report(rounds, await measureScreen(page, siteUrl, archive));
    return [graph, await measureCompare(page, siteUrl)];
  } finally {
    await context.close();
  }
}

const folder = await mkdtemp(join(tmpdir(), 'dowser-bench-'));
try {
  const server = await preview(await buildPage(join(folder, 'site')));
  const reports = await measure(server.resolvedUrls?.local[0] ?? '', folder).finally(() => server.close());
  console.log(reports.map(({ text }) => text).join('\n\n'));
  process.exitCode = reports.every(({ allMet }) => allMet) ? 0 : 1;
} finally {
  await rm(folder, { recursive: true, force: true });
}
