import { datasetIdOf } from '../../src/datasets/dataset.ts';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { expect, test } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  preferShell,
  runToScore,
} from '../support/explore-page.ts';
import { shopHistory } from '../support/shop-history.ts';
import { writeFiles } from '../support/write-files.ts';

const CAVEAT = 'a commit message in place of an issue';

test("an imported dataset's task is chosen, explored, played and scored", async ({ page }, { outputDir }) => {
  const shop = shopHistory(`${outputDir}/shop`);
  const tasks = shop.tasks.map((task) => ({ ...task, text_from: 'commit' as const }));
  const { instance_id: id, problem_statement: issue } = tasks[1];
  const dataset = datasetIdOf({ tasks, labels: shop.labels });
  const address = `explore?dataset=${dataset}&task=${id}`;
  const manifests = { 'set/tasks.jsonl': toJsonLines(tasks), 'set/labels.jsonl': toJsonLines(shop.labels) };
  writeFiles(outputDir, { ...manifests, 'dirs.json': '{"acme/shop": "shop"}' });
  await preferShell(page);
  async function importFiles(...names: string[]) {
    await page.goto('./#/library');
    await page.getByLabel('Import a dataset').setInputFiles(names.map((name) => `${outputDir}/${name}`));
    await expect(page.getByText(/^Imported/)).toBeVisible();
  }

  await page.goto(`./#/${address}`);
  await expect(page.getByRole('alert')).toContainText('dataset is not stored in this browser');

  await importFiles(...Object.keys(manifests));
  await page.goto('./#/explore');
  await page.getByRole('button', { name: /^Task/ }).click();
  await page.getByLabel('Dataset', { exact: true }).selectOption(dataset);
  await expect(page.getByRole('dialog')).toContainText('no snapshot for 3 of 3 tasks');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel('Filter the tasks').fill(id);
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Issue')).toContainText(issue);
  expect(page.url()).toContain(address);
  await page.getByRole('link', { name: 'Get the snapshots' }).click();
  await expect(page.getByRole('group', { name: /^Snapshots of/ })).toContainText('0 of 3 tasks');

  await dowser(['pack', '--dataset', 'set', '--git-dirs', 'dirs.json', '--out', 'set.dowser'], {
    cwd: outputDir,
  });
  await importFiles('set.dowser');
  await goTo(page, 'Explore');
  await expect(panel(page, 'Repository')).toContainText(/\d+ files/);
  await expect(page.locator('rect.gold')).toHaveCount(0);
  await runToScore(page);
  await expect(panel(page, 'Issue')).toContainText(CAVEAT);

  // The address that such a run had while datasets' tasks could not be shown.
  const run = /run=([^&]+)/.exec(page.url())?.[1];
  await page.goto(`./#/explore?task=own&run=${run}`);
  await page.reload();
  await expect(panel(page, 'Score')).toBeVisible();
  await expect.poll(() => page.url()).toContain(address);

  await goTo(page, 'Graph');
  await expect(page.getByLabel('Repository').locator(':checked')).toContainText('acme/shop');

  await goTo(page, 'Play');
  await button(page, 'Start the clock').click();
  await page.getByRole('combobox', { name: 'Command' }).fill(`rank ${shop.labels[1].gold_files[0]}`);
  await page.keyboard.type('\nanswer\n');
  await expect(page.getByRole('heading', { name: 'Found: the fix changed number 1.' })).toBeVisible();
  await expect(page.getByRole('article', { name: 'scout' })).toContainText('MRR');

  await goTo(page, 'History');
  await expect(page.getByRole('row').nth(1)).toContainText(new RegExp(`${id}.*Found at 1`, 's'));
  await expect(page.getByRole('main')).toContainText(CAVEAT);

  await page.goto(`./#/experiments?dataset=${dataset}`);
  await page.getByRole('button', { name: /^Start/ }).click();
  await page.getByRole('link', { name: `${tasks[2].instance_id}, scout` }).click();
  await expect(panel(page, 'Issue')).toContainText(tasks[2].problem_statement);
  await expect(panel(page, 'Score')).toBeVisible();
});
