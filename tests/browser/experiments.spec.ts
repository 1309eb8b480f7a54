import { strFromU8, unzipSync } from 'fflate';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { expect, test } from '../support/browser.ts';
import { dowser, readLines } from '../support/cli.ts';
import { httpError, startEndpoint, type ScriptedEndpoint } from '../support/endpoint.ts';
import { addShell, chooseSample, exported, progress, rowsOf } from '../support/experiments-page.ts';
import { accessibilityFaults, button, chooseExplorer, goTo, panel } from '../support/explore-page.ts';
import { commitAll, writeFiles } from '../support/folders.ts';
import { downloadBy, withoutStarterSnapshots } from '../support/library.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { answer, shellCall } from '../support/replies.ts';

const ANSWER = answer('package.json');
const HOLD = { hang: true } as const;

let endpoint: ScriptedEndpoint;
test.afterEach(() => endpoint.close());

/** Three tasks on two commits. */
async function packIn(cwd: string): Promise<void> {
  const repository = join(cwd, 'shop');
  writeFiles(repository, { 'tax.py': 'def vat(): pass\n', 'cart.py': 'def total(): pass\n' });
  const first = commitAll(repository);
  writeFiles(repository, { 'mail.py': 'def receipt(): pass\n' });
  const second = commitAll(repository);
  const rows = [
    ['Wrong vat', 'tax.py', first],
    ['No receipt', 'mail.py', second],
    ['Wrong total', 'cart.py', first],
  ].map(([problem_statement, gold, base_commit], at) => ({
    task: { instance_id: `shop-${at}`, repo: 'acme/shop', problem_statement, base_commit },
    label: { instance_id: `shop-${at}`, gold_files: [gold] },
  }));
  writeFiles(cwd, {
    'dirs.json': JSON.stringify({ 'acme/shop': 'shop' }),
    'set/tasks.jsonl': toJsonLines(rows.map(({ task }) => task)),
    'set/labels.jsonl': toJsonLines(rows.map(({ label }) => label)),
  });
  const packed = await dowser('pack --dataset set --git-dirs dirs.json --out shop.dowser'.split(' '), {
    cwd,
  });
  expect(packed.code, packed.stderr).toBe(0);
}

/** What must not depend on when or where a run was done. */
function essenceOf(traces: ReturnType<typeof readLines>): string[] {
  const essential = (key: string, value: unknown) => {
    if (key === 'ms' || key === 'agentMs') return undefined;
    // Node and Chromium may differ in the last digit of a logarithm.
    return typeof value === 'number' ? value.toFixed(9) : value;
  };
  return traces.map(({ spec, events, repeat }) => JSON.stringify({ spec, events, repeat }, essential)).sort();
}

test.use({ changesRoutes: true });

test('an experiment on a pack resumes after its tab is closed, as if unbroken', async ({
  page,
  context,
}, info) => {
  test.slow();
  await withoutStarterSnapshots({ context });
  const cwd = info.outputPath();
  mkdirSync(cwd, { recursive: true });
  await packIn(cwd);
  const script = ['tax', 'cart', 'cart', 'tax', 'mail', 'cart'].flatMap((name) => [
    shellCall('ls'),
    answer(`${name}.py`),
  ]);
  // The fourth run is held after its first step, and then done again.
  endpoint = await startEndpoint([...script.slice(0, 7), HOLD, ...script.slice(6), ...script, ...script]);

  await page.goto('#/library');
  await page.getByLabel('Import a dataset').setInputFiles(join(cwd, 'shop.dowser'));
  await expect(page.getByText(/^Imported /)).toBeVisible();
  await goTo(page, 'Experiments');
  const start = async (tab: typeof page) => {
    await tab.getByRole('combobox', { name: 'Dataset' }).selectOption({ index: 1 });
    await addShell(tab, endpoint.url);
    await tab.getByLabel('Repeats').fill('2');
    await expect(tab.getByText('2 explorers × 3 tasks × 2 repeats = 12 runs')).toBeVisible();
    expect(await accessibilityFaults(tab)).toEqual([]);
    await button(tab, 'Start').click();
  };
  await start(page);
  await expect.poll(() => endpoint.requests.length).toBe(8);

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(progress(second)).toContainText(/In another tab.*7 of 12 runs/s);
  await expect(button(second, 'Resume')).toBeDisabled();
  await expect(second.getByRole('link', { name: /shop-2, shell.*repeat 2: running/ })).toBeVisible();
  expect(await accessibilityFaults(second)).toEqual([]);
  expect(await rowsOf(second, 'runs')).toHaveLength(8);

  await page.close();
  await button(second, 'Resume').click();
  await expect(progress(second)).toContainText(/Finished.*12 of 12 runs/s);
  await expect(panel(second, 'Scores').getByRole('row', { name: /shell/ })).toContainText(/6\/6\s*50\.0%/);
  expect(await rowsOf(second, 'runs')).toHaveLength(12);
  expect(new Set((await rowsOf(second, 'events')).map(({ runId }) => runId)).size).toBe(12);
  const bothTraces = async () =>
    essenceOf([
      ...(await exported(second, /scout/, 'traces')),
      ...(await exported(second, /shell/, 'traces')),
    ]);
  const resumed = await bothTraces();

  await test.step('its right answers are training data, as the model was sent them', async () => {
    await button(second, 'Export').click();
    await second.getByRole('checkbox', { name: 'acme/shop' }).check();
    await button(second, 'Save training data').click();
    await expect(second.getByRole('alert')).toContainText(
      'There is nothing to train on. Held out: acme/shop',
    );
    await second.getByRole('checkbox', { name: 'acme/shop' }).uncheck();
    const files = unzipSync(await downloadBy(second, 'Save training data'));
    const examples = strFromU8(files['train.jsonl']!)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(examples.map(({ instance_id }) => instance_id).sort()).toEqual(['shop-0', 'shop-1', 'shop-2']);
    expect(examples.find(({ instance_id }) => instance_id === 'shop-0').messages).toEqual([
      ...endpoint.requests[1]!.body.messages,
      { role: 'assistant', content: answer('tax.py') },
    ]);
    await button(second, 'Close').click();
  });

  await second.getByRole('link', { name: 'New experiment' }).click();
  await start(second);
  await expect(progress(second)).toContainText(/Finished.*12 of 12 runs/s);
  expect(resumed).toEqual(await bothTraces());

  const flags = `--explorer scout,shell --repeats 2 --model scripted --endpoint ${endpoint.url}`;
  await dowser(`run --dataset shop.dowser --out out ${flags}`.split(' '), { cwd });
  expect(resumed).toEqual(
    essenceOf(['scout', 'shell'].flatMap((name) => readLines(join(cwd, 'out', name, 'traces.jsonl')))),
  );
});

test('a failing task is passed over and retried, and a dead endpoint pauses', async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[01]/);
  const [refused, dead] = [httpError(400, 'Filtered'), httpError(401, 'Expired')];
  endpoint = await startEndpoint(['Hello', refused, 'Hello', ANSWER, dead, dead, 'Hello', ANSWER, ANSWER], {
    apiKey: 'sesame',
  });
  await page.goto('#/experiments');
  await chooseSample(page, 3);
  await button(page, 'Remove scout').click();
  await addShell(page, endpoint.url, 'sesame');
  await button(page, 'Start').click();
  await expect(progress(page).getByRole('alert')).toContainText(/stopped answering.*401/);
  await expect(progress(page)).toContainText(/1 of 3 runs\s*2 failed/);

  // The key went with the page, so the model has to be asked for.
  await page.reload();
  await button(page, 'Retry 2 failed').click();
  const picker = new ModelPicker(page);
  await expect(picker.problem).toContainText('API key');
  await expect(picker.dialog.getByLabel('Address')).toHaveValue(endpoint.url);
  await picker.connect(endpoint.url, { apiKey: 'sesame' });
  await expect(picker.dialog).toBeHidden();
  await button(page, 'Resume').click();
  const statuses = async () => (await rowsOf(page, 'results')).map(({ prediction }) => prediction.status);
  await expect.poll(statuses).toEqual(Array(3).fill('answered'));
  await expect(progress(page)).toContainText(/Finished.*3 of 3 runs/s);
  expect(await rowsOf(page, 'runs')).toHaveLength(3);

  await panel(page, 'Runs').getByRole('link').first().click();
  await expect(panel(page, 'Score')).toBeVisible();
  await page.goBack();
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('None yet.')).toBeVisible();
  for (const table of ['runs', 'events', 'results', 'resultSets'])
    expect(await rowsOf(page, table)).toEqual([]);
});

test('it pauses, goes on behind other screens, and lends Explore the model', async ({ page }) => {
  endpoint = await startEndpoint([HOLD, HOLD, ANSWER, ANSWER]);
  await page.goto('#/experiments');
  await chooseSample(page, 1);
  await addShell(page, endpoint.url);
  await button(page, 'Start').click();
  await expect.poll(() => endpoint.requests.length).toBe(1);
  await button(page, 'Pause').click();
  await expect(progress(page)).toContainText(/Paused.*1 of 2 runs/s);
  expect(await rowsOf(page, 'runs')).toHaveLength(1);

  await button(page, 'Resume').click();
  await expect.poll(() => endpoint.requests.length).toBe(2);
  await page.getByRole('link', { name: 'Explore', exact: true }).click();
  await chooseExplorer(page, 'Shell agent');
  await button(page, 'Run').click();
  await expect(panel(page, 'Score')).toBeVisible();
  await expect.poll(async () => (await rowsOf(page, 'results')).length).toBe(2);
  expect(await rowsOf(page, 'runs')).toHaveLength(3);

  await goTo(page, 'History');
  await expect(page.getByRole('button', { name: 'Delete this run' })).toHaveCount(1);
});

test('each explorer gets its own model, and one that has moved is confirmed', async ({ page }) => {
  endpoint = await startEndpoint([ANSWER, HOLD], { models: ['small', 'big'] });
  const moved = await startEndpoint([ANSWER], { models: ['big'] });
  const picker = new ModelPicker(page);
  const load = async (url: string, name: string) => {
    await picker.connect(url, { name });
    await expect(picker.dialog).toBeHidden();
  };
  await page.goto('#/experiments');
  await chooseSample(page, 1);
  for (const name of ['small', 'big']) {
    await load(endpoint.url, name);
    await button(page, 'Add shell').click();
  }
  await button(page, 'Start').click();
  await expect.poll(() => endpoint.requests.map(({ body }) => body.model)).toEqual(['small', 'big']);
  await button(page, 'Pause').click();

  await load(moved.url, 'big');
  await button(page, 'It is the same model').click();
  await expect(button(page, 'It is the same model')).toBeHidden();
  await button(page, 'Resume').click();
  await expect(progress(page)).toContainText('Finished');
  expect(moved.requests).toHaveLength(1);
  await moved.close();
});

test('without locks, a tab that slept through its claim stores nothing more', async ({ page, context }) => {
  endpoint = await startEndpoint([ANSWER, answer('late.js')]);
  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'locks'));
  let release: (() => Promise<void>) | undefined;
  await context.route('**/chat/completions', (route) => void (release = () => route.continue()), {
    times: 1,
  });
  await page.goto('#/experiments');
  await chooseSample(page, 1);
  await addShell(page, endpoint.url);
  await button(page, 'Start').click();
  await expect.poll(() => release).toBeDefined();

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(progress(second)).toContainText('In another tab');
  await expect(button(second, 'Resume')).toBeDisabled();
  await second.evaluate(() => void (Date.now = () => new Date().getTime() + 60_000));
  await button(second, 'Resume').click();
  await expect(progress(second)).toContainText('Finished');

  await release?.();
  await expect(progress(page)).toContainText('Finished');
  expect(await exported(page, /shell/, 'predictions')).toMatchObject([{ predicted_files: ['package.json'] }]);
  expect(await rowsOf(page, 'runs')).toHaveLength(2);
});
