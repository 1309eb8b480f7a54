import { join } from 'node:path';
import { expect } from 'vitest';
import { folderOf } from '../support/folders.ts';
import { zipOf } from '../support/own-code.ts';
import { test } from '../support/webgpu/firefox.ts';

test('the main path works in Firefox: Try, a run, its link, a zip, Build and Compare', async ({ app }) => {
  const { page } = app;
  await page.goto(app.url);
  await page.waitForSelector('path.file');
  await (await page.$('svg[role="img"]'))!.click();
  await app.click(/^That one$/);
  await app.click(/^Show the real fix$/);
  await app.find('p', /times as long as scout/);
  await app.find('td', /^\$660$/);

  await app.open('explore?task=axios-01');
  await app.click(/^Run$/);
  await app.find('p', /^Found: the fix changed number 1/);
  await app.click(/^Share/);
  const link = await (await page.waitForSelector('dialog[open] input[readonly]'))!.evaluate(
    ({ value }) => value,
  );
  await page.goto(link);
  await app.find('h3', /^Tool results match$/);

  const folder = folderOf({
    'shop.zip': zipOf('shop', { 'lib/tax.py': 'def vat_rate():\n    return 19\n' }).buffer,
  });
  await app.open('explore?task=own');
  await (await page.waitForSelector('input[type="file"]:not([webkitdirectory])'))!.uploadFile(
    join(folder, 'shop.zip'),
  );
  await page.waitForSelector('path.file');
  await page.type('textarea', 'The VAT rate is wrong');
  await app.click(/^Run$/);
  expect(await app.textOf('ol[aria-label="Ranked files"]')).toMatch(/tax\.py/);

  await app.open('build?task=axios-01');
  await app.click(/count.words/i);
  await app.click(/^Run$/);
  await app.find('ol', /^Ranked files$/);
  expect((await app.traces()).map(({ spec, events }) => [spec.explorer, events.at(-1)!.status])).toEqual([
    ['scout', 'answered'],
    ['scout', 'answered'],
    ['script', 'answered'],
  ]);

  await app.open('compare?dataset=lite');
  await app.find('h2', /scores 74\.1 on Hit@1, at \$296/);
});
