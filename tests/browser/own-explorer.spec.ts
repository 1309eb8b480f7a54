import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { chooseSample, progress } from '../support/experiments-page.ts';
import { accessibilityFaults, button, runToScore } from '../support/explore-page.ts';
import { downloadBy, fileOf } from '../support/library.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { answer } from '../support/replies.ts';

const savedPrompts = (page: Page) =>
  page.evaluate(() => {
    const saved = Object.entries(localStorage).filter(([key]) => key.startsWith('dowser.explorer.'));
    const items = saved.map(([, json]) => JSON.parse(json).item);
    return Object.fromEntries(items.map(({ name, settings }) => [name, settings.prompt]));
  });

async function writePrompt(page: Page, prompt: string) {
  await page.getByRole('button', { name: /^Settings/ }).click();
  await page.getByRole('textbox', { name: /^Prompt/ }).fill(prompt);
}

async function giveName(page: Page, name: string) {
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await page.keyboard.press('Enter');
}

test('a number out of range stops a save or a start, and its first digits are never kept', async ({
  page,
}) => {
  await page.goto('./#/explore?task=axios-01&explorer=shell');
  await button(page, 'Settings').click();
  const samples = page.getByRole('spinbutton', { name: 'Samples' });
  await samples.selectText();
  await samples.pressSequentially('50');
  await button(page, 'Save as…').click();
  await expect(samples).toBeFocused();
  await expect(samples).toHaveValue('50');
  await button(page, 'Close').click();
  await button(page, 'Settings').click();
  await expect(samples).toHaveValue('1');

  await samples.fill('3');
  await samples.blur();
  await samples.fill('50');
  await button(page, 'Reset to defaults').click();
  await expect(samples).toHaveValue('1');

  await page.goto('./#/experiments');
  const repeats = page.getByRole('spinbutton', { name: 'Repeats' });
  await repeats.selectText();
  await repeats.pressSequentially('5000');
  await button(page, 'Start').click();
  await expect(repeats).toBeFocused();
  await expect(page.getByText('× 1 repeat =')).toBeVisible();
});

test('an explorer is saved, run, edited, shared, renamed, deleted and restored', async ({ page }) => {
  const endpoint = await startEndpoint([answer('index.js'), answer('index.js')]);
  await page.goto('./#/explore?task=axios-01&explorer=shell');
  await new ModelPicker(page).connect(endpoint.url);
  await writePrompt(page, 'Be brief.');
  await button(page, 'Save as…').click();
  await giveName(page, 'scout');
  await expect(page.getByRole('alert')).toHaveText('A built-in explorer has that name.');
  await giveName(page, 'terse');
  await runToScore(page);
  await expect(page.getByRole('radio', { name: 'terse' })).toBeChecked();

  await button(page, 'All explorers').click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Share terse').click();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  for (let dialogs = 2; dialogs > 0; dialogs--) await button(page, 'Close').last().click();

  await writePrompt(page, 'Be thorough.');
  await button(page, 'Save changes').click();
  await expect(page.getByText('This run was made with other settings than terse has now.')).toBeVisible();

  await test.step('its link stores nothing until a click, and then replaces nothing', async () => {
    await page.goto(link);
    await expect(page.getByText('This one will be terse (2)')).toBeVisible();
    expect(await savedPrompts(page)).toEqual({ terse: 'Be thorough.' });
    await button(page, 'Add to my explorers').click();
    await button(page, 'All explorers').click();
    await button(page, 'Rename terse (2)').click();
    await giveName(page, 'terse');
    await expect(page.getByRole('alert')).toContainText('You already have');
    await giveName(page, 'brief');
    await expect(page).toHaveURL(/explorer=brief/);
    expect(await savedPrompts(page)).toEqual({ terse: 'Be thorough.', brief: 'Be brief.' });
  });

  await test.step('it goes by its name in an experiment and on Compare', async () => {
    await page.goto('./#/experiments');
    await chooseSample(page, 1);
    await button(page, 'Remove scout').click();
    await button(page, 'Add terse').click();
    await button(page, 'Start').click();
    await expect(progress(page)).toContainText('1 of 1 run');
    expect(endpoint.requests.map(({ body }) => body.messages[0].content.split('\n')[0])).toEqual([
      'Be brief.',
      'Be thorough.',
    ]);
    await page.goto('./#/compare?tab=tasks');
    await page.getByRole('table', { name: 'Each task by explorer' }).getByRole('button').first().click();
    await expect(page.getByRole('dialog').getByRole('article')).toHaveAccessibleName('terse · scripted');
  });

  await page.goto('./#/library?shelf=storage');
  const backup = await downloadBy(page, 'Back up');

  await test.step('a run outlives it, and brings it back as it was', async () => {
    await page.goto('./#/explore?explorer=terse');
    await button(page, 'All explorers').click();
    await button(page, 'Delete terse').click();
    await button(page, 'Delete').click();
    await page.goto('./#/history');
    await page
      .getByRole('row', { name: /terse/ })
      .getByRole('link', { name: /^error.status/ })
      .click();
    await button(page, "Save and use the run's settings").click();
    expect(await savedPrompts(page)).toEqual({ terse: 'Be brief.', brief: 'Be brief.' });
  });

  await page.goto('./#/library?shelf=storage');
  await page.getByLabel('Restore a backup').setInputFiles(fileOf('backup.tar.gz', backup));
  await expect(page.getByText('Restored 1 explorer.')).toBeVisible();
  expect(await savedPrompts(page)).toEqual({
    terse: 'Be brief.',
    brief: 'Be brief.',
    'terse (2)': 'Be thorough.',
  });
  await endpoint.close();
});
