import { execFileSync } from 'node:child_process';
import { django } from './corpus.ts';
import { ISSUES } from './issues.ts';
import type { BenchSite } from './site.ts';
import { baseline, type Table } from './table.ts';
import { shown, timed } from './watch.ts';

const RANKED = '[aria-label="Ranked files"] li';

/** `hybrid` in the app, with the catalogue's encoder on the CPU. It has no target. */
export async function measureHybrid(site: BenchSite): Promise<Table> {
  const script = ['--import', 'tsx', 'scripts/test-encoder.ts'];
  const gguf = execFileSync(process.execPath, script, { encoding: 'utf8' }).trim();

  return site.inNewProfile(async (page) => {
    async function run(): Promise<void> {
      await page.locator('button:text-is("Run")').click();
      await page.waitForFunction((ranked) => !document.querySelector(ranked), RANKED);
      await shown(page, RANKED);
    }

    await page.goto(`${site.url}#/explore?task=own&explorer=scout`);
    await page.getByLabel('Your issue').fill(ISSUES[1] ?? '');
    await page.locator('label:has-text("Choose an archive") input').setInputFiles(django().zip);
    await shown(page, 'path.folder');
    // This builds the graph.
    await run();

    await page.getByRole('button', { name: 'All explorers' }).click();
    await page.getByRole('button', { name: /\(hybrid\)/ }).click();
    await page.getByRole('button', { name: 'Choose an encoder' }).click();
    await page.getByRole('radio', { name: 'GGUF file' }).check();
    const load = await timed(async () => {
      await page.getByLabel("An embedding model's GGUF file").setInputFiles(gguf);
      await shown(page, 'button[title^="granite"]');
    });
    return {
      title: 'Hybrid on Django, on the CPU',
      rows: [
        baseline('Loading the encoder', load),
        baseline('From Run to the ranking', await timed(run)),
        baseline('The same, with its vectors cached', await timed(run)),
      ],
    };
  });
}
