import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from '../support/browser.ts';
import { classOfEighty } from '../support/class-of-eighty.ts';
import { accessibilityFaults, button, panel } from '../support/explore-page.ts';
import { writeFiles } from '../support/write-files.ts';

test('a student hands in, and eighty submissions give one table and a list of those left out', async ({
  page,
}, { outputDir }) => {
  await page.goto('/#/experiments');
  await page.getByRole('radio', { name: 'A sample' }).check();
  await page.getByLabel('Size').fill('1');
  await page.getByLabel('Size').blur();
  await button(page, 'Start').click();
  await button(page, 'Hand in').click();
  await page.getByLabel('Your name').fill('Zoë');
  await expect(button(page, 'Copy')).toBeEnabled();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await page.goto(link);
  await expect(panel(page, 'Shared with you')).toContainText('signed Zoë');

  const { files, list } = classOfEighty();
  writeFiles(`${outputDir}/week-1`, files);
  await page.goto('/#/compare?tab=class');
  await page.getByLabel('Add a folder').setInputFiles(`${outputDir}/week-1`);
  await button(page, 'Paste links').click();
  await page.getByLabel('A link on each line').fill(`${list}\n${link}`);
  await button(page, 'Add them').click();

  await expect(panel(page, 'Class')).toContainText('75 submissions');
  await expect(panel(page, 'Class')).toContainText("A submission is the sender's claim");
  const leftOut = panel(page, 'Left out').getByRole('listitem');
  await expect(leftOut).toContainText([
    /s1.*repeats/,
    /s3.*repeats/,
    /s75.*cut off/,
    /s76.*line 10/,
    /s77.*empty/,
    /s78.*cut off/,
  ]);
  await page.getByLabel('Name for week-1/s2/').fill('Second');
  await button(page, 'Hit@1').click();
  await expect(page.getByRole('row').nth(1)).toContainText('100.0');

  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  const csv = readFileSync(await download.path(), 'utf8').trim();
  const rows = Papa.parse<Record<string, string>>(csv, { header: true }).data;
  expect(rows).toHaveLength(75);
  expect(rows[1]).toMatchObject({ name: 'Second', tasks: '10', 'hit@1': '0.2' });
  expect(rows[74]).toMatchObject({ name: 'Zoë', explorer: expect.stringMatching(/^(bm25|scout)$/) });

  await button(page, 'Remove week-1').click();
  await expect(leftOut).toHaveCount(1);
  expect(await accessibilityFaults(page)).toEqual([]);

  const questions = [];
  page.on('dialog', (dialog) => {
    questions.push(dialog.type());
    return dialog.accept();
  });
  await page.reload();
  expect(questions).toEqual([]);
});
