import { chromium, type Page } from '@playwright/test';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { build, mergeConfig, preview, type InlineConfig } from 'vite';
import { findChromium } from '../scripts/chromium.js';
import siteConfig from '../vite.config.ts';
import type { Corpus } from './corpus.ts';

/** Chromium keeps a core busy for a while after it starts, which a user's open browser does not. */
const BROWSER_START_MS = 3000;

/** The app and the benchmark's own page, in one build, served on loopback. */
export class BenchSite {
  private constructor(
    readonly url: string,
    private readonly folder: string,
    private readonly stop: () => Promise<void>,
  ) {}

  static async start(): Promise<BenchSite> {
    const folder = await mkdtemp(join(tmpdir(), 'dowser-bench-'));
    const config: InlineConfig = mergeConfig(siteConfig, {
      configFile: false,
      logLevel: 'error',
      build: { outDir: join(folder, 'site'), rolldownOptions: { input: ['index.html', 'bench/index.html'] } },
      preview: { host: '127.0.0.1', port: 0 },
    } satisfies InlineConfig);
    await build(config);
    const server = await preview(config);
    return new BenchSite(server.resolvedUrls?.local[0] ?? '', folder, () => server.close());
  }

  /** With a profile, IndexedDB is on disk, as a user's is. Without one it would be in memory. */
  async inNewProfile<Result>(work: (page: Page) => Promise<Result>): Promise<Result> {
    const profile = await mkdtemp(join(this.folder, 'profile-'));
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: findChromium(),
      serviceWorkers: 'block',
    });
    context.setDefaultTimeout(180_000);
    try {
      await setTimeout(BROWSER_START_MS);
      return await work(context.pages()[0] ?? (await context.newPage()));
    } finally {
      await context.close();
      await rm(profile, { recursive: true, force: true });
    }
  }

  /** On the benchmark's page, which is given the address of the corpus's zip. */
  async onBenchPage<Result>(
    { zip }: Corpus,
    work: (page: Page, zipUrl: string) => Promise<Result>,
  ): Promise<Result> {
    const served = join(this.folder, 'site/corpus.zip');
    await rm(served, { force: true });
    await symlink(zip, served);
    return this.inNewProfile(async (page) => {
      await page.goto(`${this.url}bench/`);
      return work(page, `${this.url}corpus.zip`);
    });
  }

  async close(): Promise<void> {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }
}
