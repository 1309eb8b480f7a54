import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { expect, test } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import { rowsOf } from '../support/experiments-page.ts';
import { button, panel } from '../support/explore-page.ts';
import { fileOf, withoutStarterSnapshots } from '../support/library.ts';

const guess = (instance_id: string) => toJsonLines([{ instance_id, found_files: ['index.js'] }]);

test.beforeEach(withoutStarterSnapshots);

test('shards merge, a file counts once, and a bad file stores nothing', async ({ page }, info) => {
  const cwd = info.outputPath();
  mkdirSync(cwd, { recursive: true });
  await Promise.all(
    [1, 2].map((shard) =>
      dowser(`run --dataset starter --limit 4 --shard ${shard}/2 --out out/${shard}`.split(' '), { cwd }),
    ),
  );
  await page.goto('#/experiments');
  const importer = panel(page, 'Results from elsewhere');
  const files = importer.getByLabel('Import results');
  const report = importer.getByRole('status');

  await files.setInputFiles(join(cwd, 'out/1/predictions.jsonl'));
  await expect(report).toHaveText(
    'predictions: added 2 results. It is judged on the 2 of 48 tasks that it ran.',
  );
  await importer.getByLabel('Whose results are “predictions”?').fill('Ada');
  await button(page, 'Rename').click();
  await expect.poll(() => rowsOf(page, 'resultSets')).toMatchObject([{ name: 'Ada' }]);
  await importer.getByLabel('Import a folder').setInputFiles(join(cwd, 'out'));
  await expect(report).toHaveText('scout: added 4 results. It is judged on the 4 of 48 tasks that it ran.');
  await files.setInputFiles(join(cwd, 'out/2/traces.jsonl'));
  await expect(report).toHaveText('scout: these results were already here.');

  const peer = fileOf('peer.jsonl', guess('axios-01'));
  const cutShort = fileOf('traces.jsonl', readFileSync(join(cwd, 'out/2/traces.jsonl'), 'utf8').slice(0, -9));
  await files.setInputFiles([peer, cutShort]);
  await expect(importer.getByRole('alert')).toContainText('traces.jsonl: line 2 is not valid JSON');
  await files.setInputFiles(fileOf('other.jsonl', guess('django-1')));
  await expect(importer.getByRole('alert')).toContainText('other.jsonl: This is for another dataset');
  await files.setInputFiles([peer, fileOf('other.jsonl', guess('django-1'))]);
  await expect(report).toHaveText(
    /^peer: added 1 result. It answers 1 of 48 tasks; the rest count as errors.\s*Left out other.jsonl: This is for another dataset/,
  );

  const sets = await rowsOf(page, 'resultSets');
  expect(sets.map(({ name, taskIds }) => [name, taskIds?.length]).sort()).toEqual([
    ['peer', undefined],
    ['scout', 4],
  ]);
  expect(await rowsOf(page, 'results')).toHaveLength(5);
  expect(await rowsOf(page, 'runs')).toHaveLength(4);
});
