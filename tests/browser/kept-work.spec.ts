import type { Page } from '@playwright/test';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { expect, test } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import { chooseSample, progress, rowsOf } from '../support/experiments-page.ts';
import {
  accessibilityFaults,
  button,
  goTo,
  panel,
  preferShell,
  runToScore,
} from '../support/explore-page.ts';
import { downloadBy, fileOf } from '../support/library.ts';
import { addArchive, zipOf } from '../support/own-code.ts';
import { shopHistory } from '../support/shop-history.ts';
import { writeFiles } from '../support/write-files.ts';

const STORAGE = './#/library?shelf=storage';

async function writePrompt(page: Page, prompt: string) {
  await page
    .getByRole('button', { name: /^Settings/ })
    .last()
    .click();
  await page.getByRole('textbox', { name: /^Prompt/ }).fill(prompt);
}

/** Gives what the browser's own dialog asked, and declines. */
async function declining(page: Page, act: () => Promise<void>) {
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await act();
  return asked;
}

test('other texts or labels are another dataset, and an old score stays', async ({ page }, { outputDir }) => {
  const { tasks, labels } = shopHistory(`${outputDir}/shop`);
  writeFiles(outputDir, {
    'set/tasks.jsonl': toJsonLines(tasks),
    'set/labels.jsonl': toJsonLines(labels),
    'dirs.json': '{"acme/shop": "shop"}',
  });
  await dowser(['pack', '--dataset', 'set', '--git-dirs', 'dirs.json', '--out', 'set.dowser'], {
    cwd: outputDir,
  });
  async function importFiles(files: Parameters<Page['setInputFiles']>[1], name: string) {
    await page.goto('./#/library');
    await page.getByLabel('Import a dataset').setInputFiles(files);
    await expect(page.getByText(`Imported ${name}:`)).toBeVisible();
  }
  const manifests = (tasks: object[], labels: object[]) => [
    fileOf('tasks.jsonl', toJsonLines(tasks)),
    fileOf('labels.jsonl', toJsonLines(labels)),
  ];
  async function expectScore(shown: string) {
    await page.goto('./#/history');
    await expect(page.locator('tbody .tag')).toHaveText([shown]);
  }

  await importFiles(`${outputDir}/set.dowser`, 'set');
  const [first] = await rowsOf(page, 'datasetContents');
  await page.goto(`./#/explore?dataset=${first.id}&task=shop-2`);
  await expect(panel(page, 'Repository')).toContainText(/\d+ files/);
  await runToScore(page);
  await expectScore('Found at 1');

  const relabelled = labels.map((label) => ({ ...label, gold_files: ['elsewhere.py'] }));
  const reworded = tasks.map((task) => ({ ...task, problem_statement: 'Something else is wrong' }));
  await importFiles(manifests(tasks, relabelled), 'tasks');
  await importFiles(manifests(reworded, labels), 'tasks (2)');
  // A copy is the one that is here, and keeps its name.
  await importFiles(manifests(tasks.toReversed(), labels), 'set');
  const stored = await rowsOf(page, 'datasetContents');
  expect(stored).toHaveLength(3);
  expect(stored).toContainEqual(first);
  await expectScore('Found at 1');

  await page.goto(STORAGE);
  const backup = await downloadBy(page, 'Back up');
  await page.goto('./#/library');
  await button(page, 'Delete set').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('Deleted set.')).toBeVisible();
  // No other labels take their place.
  await expectScore('Answered');

  await page.goto(STORAGE);
  await page.getByLabel('Restore a backup').setInputFiles(fileOf('backup.tar.gz', backup));
  await expect(page.getByText(/^Restored 1 dataset/)).toBeVisible();
  await expectScore('Found at 1');
});

test("a backup's results get a name of their own beside those here", async ({ page, browser, baseURL }) => {
  const other = await browser.newPage({ baseURL, serviceWorkers: 'block' });
  for (const tab of [page, other]) {
    await tab.goto('./#/experiments');
    await chooseSample(tab, 1);
    await button(tab, 'Remove scout').click();
    await button(tab, 'Add scout').click();
    await button(tab, 'Start').click();
    await expect(progress(tab)).toContainText('Finished');
    await tab.goto(STORAGE);
  }
  const backup = await downloadBy(other, 'Back up');
  await other.close();

  await page.getByLabel('Restore a backup').setInputFiles(fileOf('backup.tar.gz', backup));
  await expect(page.getByText(/^Restored 1 experiment/)).toBeVisible();
  await page.goto('./#/compare');
  for (const name of ['scout', 'scout (2)']) await expect(button(page, `Delete ${name}`)).toHaveCount(1);
});

test('copies of a project are told apart in every tab, and deleted only when asked', async ({ page }) => {
  const other = await page.context().newPage();
  for (const tab of [other, page]) await tab.goto('./#/explore?task=own');
  const copies = (tab: Page) => tab.getByRole('radiogroup', { name: 'Your repositories' }).locator('.name');
  await addArchive(page, zipOf('shop', { 'tax.py': 'VAT = 19' }));
  await expect(copies(other)).toHaveText(['shop']);
  await page.getByLabel('Choose an archive').setInputFiles(zipOf('shop', { 'tax.py': 'VAT = 20' }));
  await expect(copies(other)).toHaveText([/^shop \(\w{7}\)$/, /^shop \(\w{7}\)$/]);
  const names = await copies(other).allTextContents();
  expect(names[0]).not.toBe(names[1]);
  await expect(page.getByRole('radio', { name: names[1] })).toBeChecked();
  await other.goto('./#/graph');
  await expect(other.getByLabel('Repository').getByRole('option', { name: /^shop/ })).toHaveText(names);

  await button(page, `Delete ${names[0]}`).dblclick();
  await page.keyboard.press('Escape');
  await button(page, `Delete ${names[0]}`).click();
  await expect(copies(page)).toHaveText(names);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Delete').dblclick();
  await expect(copies(page)).toHaveText(['shop']);
  await expect(other.getByLabel('Repository').getByRole('option', { name: /^shop/ })).toHaveText(['shop']);
});

test('Cancel on Explore asks before it ends a game', async ({ page }) => {
  await preferShell(page);
  await page.goto('./#/play?task=axios-01');
  await button(page, 'Start the clock').click();
  await page.getByRole('combobox', { name: 'Command' }).fill('rank index.js');
  await page.keyboard.press('Enter');
  const ranking = page.getByRole('list', { name: 'Your ranking' });
  await expect(ranking).toContainText('index.js');
  async function cancelOnExplore() {
    await page.getByRole('link', { name: 'Explore', exact: true }).click();
    await button(page, 'Cancel').click();
  }

  await cancelOnExplore();
  await page.getByRole('link', { name: 'Back to the game' }).click();
  await expect(ranking).toContainText('index.js');
  await cancelOnExplore();
  await button(page, 'Stop').click();
  await expect(button(page, 'Run')).toBeVisible();
});

test('a prompt is not lost to Reset, or to a change in another tab', async ({ page }) => {
  const other = await page.context().newPage();
  await other.goto('./#/explore?explorer=guided');
  await page.goto('./#/explore?explorer=shell');
  const prompt = page.getByRole('textbox', { name: /^Prompt/ });
  await writePrompt(page, 'Be brief.');
  await button(page, 'Reset to defaults').click();
  await expect(prompt).not.toHaveValue('Be brief.');
  await button(page, 'Bring my changes back').click();
  await expect(prompt).toHaveValue('Be brief.');

  await writePrompt(other, 'Be thorough.');
  await page.reload();
  await page.getByRole('button', { name: /^Settings/ }).click();
  await expect(prompt).toHaveValue('Be brief.');
});

test("an experiment's edited explorer is removed or replaced only when asked", async ({ page }) => {
  await page.goto('./#/experiments');
  await page.getByRole('button', { name: /^Share/ }).click();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await button(page, 'Close').click();
  await button(page, 'Add shell').click();
  await writePrompt(page, 'Be brief.');
  await button(page, 'Done').click();

  expect(await declining(page, () => button(page, 'Remove shell').click())).toContain('your changes');
  await page.goto(link);
  expect(await declining(page, () => button(page, 'Use this set-up').click())).toContain('Replace');
  await goTo(page, 'Experiments');
  await page
    .getByRole('button', { name: /^Settings/ })
    .last()
    .click();
  await expect(page.getByRole('textbox', { name: /^Prompt/ })).toHaveValue('Be brief.');
});

test('the browser is asked to keep the storage once it holds work', async ({ page }) => {
  let requests = 0;
  await page.exposeFunction('countRequest', () => requests++);
  await page.addInitScript(() => {
    const { persist } = StorageManager.prototype;
    StorageManager.prototype.persist = function () {
      window.countRequest();
      return persist.call(this);
    };
  });
  await page.goto('./#/explore?task=axios-01');
  await expect(panel(page, 'Repository')).toContainText(/\d+ files/);
  expect(requests).toBe(0);
  await runToScore(page);
  await expect.poll(() => requests).toBe(1);
});

test("a paired experiment's prompt and tasks are not dropped unasked", async ({ page }) => {
  await page.goto('./#/pairs');
  await page.getByRole('radio', { name: 'Run on pairs' }).check();
  const explorer = page.getByRole('combobox', { name: 'Explorer' });
  await explorer.selectOption('shell');
  await writePrompt(page, 'Be brief.');
  await button(page, 'Done').click();
  for (const name of ['bm25', 'shell']) await explorer.selectOption(name);
  await expect(page.getByRole('button', { name: /^Settings/ })).toContainText('edited');

  await page.getByRole('combobox', { name: 'Tasks' }).selectOption('Tasks that you write');
  const issues = page.getByLabel('Issue', { exact: true });
  await issues.fill('The first');
  await button(page, 'Add a task').click();
  await issues.last().fill('The second');
  await button(page, 'Delete task 1').click();
  await expect(issues).toHaveCount(2);
  await button(page, 'Delete').click();
  await expect(issues).toHaveValue('The second');
});
