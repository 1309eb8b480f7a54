import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import { button, panel, rankedFiles } from '../support/explore-page.ts';
import { call, foreignTrajectory } from '../support/foreign-trajectory.ts';
import { fileOf } from '../support/library.ts';
import { writeFiles } from '../support/write-files.ts';

const TRACES = 'datasets/recorded/scout/traces.jsonl';

async function exported(page: Page, format: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, format).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test("the command line's ATIF opens in History, and comes out as it went in", async ({ page }) => {
  const firstLine = async (format: string) =>
    JSON.parse((await dowser(['export', '--traces', TRACES, '--format', format])).stdout.split('\n')[0]!);
  const [atif, locAgent] = await Promise.all([
    firstLine('atif'),
    firstLine('locagent'),
    page.goto('#/history'),
  ]);
  await page.getByLabel('Import runs').setInputFiles(fileOf('run.json', JSON.stringify(atif, null, 2)));
  await expect(page.getByText('Imported 1 run.')).toBeVisible();

  await button(page, 'Export').click();
  expect(JSON.parse(await exported(page, 'ATIF'))).toEqual(atif);
  expect(JSON.parse(await exported(page, 'LocAgent'))).toEqual(locAgent);
  expect(JSON.parse(await exported(page, 'Traces'))).toEqual(
    JSON.parse(readFileSync(TRACES, 'utf8').split('\n')[0]!),
  );
});

test("a Harbor job's folder becomes results, and its runs can be read and scored", async ({ page }, info) => {
  const trajectory = JSON.stringify(
    foreignTrajectory('Fix it.', [
      call('bash', { command: 'cat lib/core/AxiosError.js' }),
      call('Edit', { file_path: '/testbed/lib/core/AxiosError.js' }),
    ]),
  );
  writeFiles(info.outputPath('job'), {
    'axios-01__Ab3dEf9/agent/trajectory.json': trajectory,
    'axios-01__Ab3dEf9/agent/session.jsonl': '{"log":1}\n',
    'chess__Zy8xWv7/agent/trajectory.json': trajectory,
  });
  await page.goto('#/experiments');
  const importer = panel(page, 'Results from elsewhere');
  await importer.getByLabel('Import results').setInputFiles(fileOf('trajectory.json', trajectory));
  await expect(importer.getByRole('alert')).toContainText('does not show which task of Starter it ran');
  await importer.getByLabel('Import a folder').setInputFiles(info.outputPath('job'));
  await expect(importer.getByRole('status').locator('p')).toHaveText([
    'fixer · large: added 1 result. It is judged on the 1 of 48 tasks that it ran.',
    'In 1 run, the ranking is the files that the agent edited.',
    'Left out: job/chess__Zy8xWv7/agent/trajectory.json does not show which task of Starter it ran.',
  ]);

  await page.goto('#/history');
  await page.getByLabel('Import runs').setInputFiles(fileOf('axios-01.json', trajectory));
  await expect(page.getByText('This browser already had 1 run of these.')).toBeVisible();
  await page.getByRole('link', { name: 'Open', exact: true }).click();
  await expect(rankedFiles(page)).toHaveText([/lib\/core\/\s*AxiosError\.js\s*changed/]);
  await expect(panel(page, 'Steps')).toContainText('$ cat lib/core/AxiosError.js');
  await expect(panel(page, 'Steps').getByText('2,100')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
