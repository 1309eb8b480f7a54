// Each part around an explorer is broken in turn, under each kind of work. Nothing may be scored meanwhile, and
// after a retry every figure must be what a profile gets in which nothing broke.
import type { Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { expect, test } from '../support/browser.ts';
import { dowser } from '../support/cli.ts';
import { httpError, startEndpoint, type ScriptedEndpoint } from '../support/endpoint.ts';
import { progress } from '../support/experiments-page.ts';
import { button, panel, runToScore } from '../support/explore-page.ts';
import { commitAll, writeFiles } from '../support/folders.ts';
import { ModelPicker } from '../support/model-picker.ts';
import { picks } from '../support/replies.ts';
import { CLEAN_SHOP } from '../support/shop-pair.ts';

const TASKS = [
  ['The tax on a price is rounded wrongly', 'lib/tax.js'],
  ['The cart counts its items wrongly', 'lib/cart.js'],
  ['A price of nothing is taxed', 'lib/tax.js'],
];

/** Enough code for the transforms to make a messy side of. */
const OFFERS = Array.from(
  { length: 12 },
  (_, at) =>
    `// An offer.\nexport function offer${at}(day) {\n  if (day > ${at}) return 1;\n  return 0;\n}\n`,
).join('');

let folder: string;
let endpoint: ScriptedEndpoint;
let keyHasExpired = false;
/** How many more requests are answered before one is left hanging. */
let repliesUntilHang = Infinity;

test.use({ changesRoutes: true });

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'dowser-'));
  // Each task has a commit with a new file, so that no graph can be had from the cache alone.
  const rows = TASKS.map(([problem_statement, gold], at) => {
    writeFiles(join(folder, 'shop'), {
      ...CLEAN_SHOP,
      [`lib/offer${at}.js`]: OFFERS + `export const price = ${at};\n`,
    });
    const [instance_id, base_commit] = [`shop-${at}`, commitAll(join(folder, 'shop'))];
    return {
      task: { instance_id, repo: 'acme/shop', problem_statement, base_commit },
      label: { instance_id, gold_files: [gold] },
    };
  });
  writeFiles(folder, {
    'dirs.json': JSON.stringify({ 'acme/shop': 'shop' }),
    'set/tasks.jsonl': toJsonLines(rows.map(({ task }) => task)),
    'set/labels.jsonl': toJsonLines(rows.map(({ label }) => label)),
  });
  const packed = await dowser(
    'pack --dataset set --git-dirs dirs.json --name shop --out shop.dowser'.split(' '),
    { cwd: folder },
  );
  expect(packed.code, packed.stderr).toBe(0);

  endpoint = await startEndpoint(({ messages }) => {
    if (keyHasExpired) return httpError(401, 'Expired');
    if (repliesUntilHang-- === 0) return { hang: true };
    // The count shows any change in what the model was sent.
    const usage = { prompt_tokens: Math.ceil(JSON.stringify(messages).length / 3), completion_tokens: 20 };
    return { text: picks('lib/tax.js'), usage };
  });
});

test.afterAll(async () => {
  await endpoint.close();
  rmSync(folder, { recursive: true });
});

test.beforeEach(({ expectedErrors }) => {
  [keyHasExpired, repliesUntilHang] = [false, Infinity];
  expectedErrors.push(/net::ERR_|status of 401/);
});

/** Does something in the Library, and comes back without a reload. */
async function inLibrary(page: Page, shelf: string, act: () => Promise<void>) {
  const here = page.url();
  await page.goto(`./#/library?shelf=${shelf}`);
  await act();
  if (here !== 'about:blank') await page.goto(here);
}

function importPack(page: Page) {
  return inLibrary(page, 'datasets', async () => {
    await page.getByLabel('Import a dataset').setInputFiles(join(folder, 'shop.dowser'));
    await expect(page.getByText(/^Imported /)).toBeVisible();
  });
}

interface Part {
  fail(page: Page): Promise<unknown>;
  mend(page: Page): Promise<unknown>;
  /** What the user is told. */
  cause: RegExp;
}

const PARTS = {
  grammars: {
    fail: (page) => page.context().route('**/*.wasm', (route) => route.abort()),
    mend: (page) => page.context().unroute('**/*.wasm'),
    cause: /grammar could not be loaded/,
  },
  snapshot: {
    fail: (page) =>
      inLibrary(page, 'snapshots', async () => {
        // Run would fetch it again.
        await page.context().route('https://api.github.com/**', (route) => route.abort());
        await button(page, 'Delete acme/shop').click();
        await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
        await expect(page.getByText('Deleted acme/shop.')).toBeVisible();
      }),
    mend: importPack,
    cause: /(no|not have \w+) snapshot/,
  },
  endpoint: {
    fail: async () => (keyHasExpired = true),
    mend: async () => (keyHasExpired = false),
    cause: /401/,
  },
  storage: {
    // Only for runs, so that the work begins and then cannot be kept.
    fail: (page) =>
      page.evaluate(() => {
        const { add, put } = IDBObjectStore.prototype;
        const refusing = (write: typeof put): typeof put =>
          function (this: IDBObjectStore, ...row) {
            if (this.name === 'events') throw new DOMException('Full', 'QuotaExceededError');
            return write.apply(this, row);
          };
        Object.assign(IDBObjectStore.prototype, { add: refusing(add), put: refusing(put) });
        addEventListener('mend', () => Object.assign(IDBObjectStore.prototype, { add, put }));
      }),
    mend: (page) => page.evaluate(() => dispatchEvent(new Event('mend'))),
    cause: /storage is full/,
  },
} satisfies Record<string, Part>;

type PartName = keyof typeof PARTS;

async function connect(page: Page) {
  const picker = new ModelPicker(page);
  await picker.connect(endpoint.url);
  await expect(picker.loaded).toBeAttached();
  await expect(picker.dialog).toBeHidden();
}

async function expectCause(page: Page, name: PartName) {
  await expect(page.getByRole('main')).toContainText(PARTS[name].cause, { useInnerText: true });
}

/** The text of some panels. No two runs take the same time. */
async function figuresIn(page: Page, ...panels: string[]) {
  const texts = [];
  for (const name of panels) {
    await expect(panel(page, name)).toBeVisible();
    // Parts such as the footprint come after their panel.
    await expect(panel(page, name).getByLabel(/ is loading$/)).toHaveCount(0);
    texts.push(await panel(page, name).innerText());
  }
  return texts.join('\n').replace(/[\d.,]+\sm?s\b/g, 'TIME');
}

async function openTask(page: Page) {
  await page.goto('./#/library');
  await page.getByRole('link', { name: /^shop/ }).click();
  await page.getByRole('link', { name: 'Explore a task' }).click();
  await expect(panel(page, 'Issue')).toContainText(TASKS[0][0]);
  await page.goto(`${page.url()}&explorer=rerank`);
  await connect(page);
}

/** Starts the work and, if a part is to fail, pauses it after `replies`, fails the part, and resumes. */
async function startAndFail(page: Page, replies: number, name?: PartName) {
  if (name) repliesUntilHang = replies;
  await button(page, 'Start').click();
  if (!name) return;
  await expect.poll(() => repliesUntilHang).toBe(-1);
  await button(page, 'Pause').click();
  await expect(button(page, 'Resume')).toBeEnabled();
  await PARTS[name].fail(page);
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert').filter({ hasText: PARTS[name].cause })).toBeVisible();
  await expect(page.getByText('Finished', { exact: true })).toHaveCount(0);
}

async function mendAndRetry(page: Page, name: PartName) {
  await PARTS[name].mend(page);
  await page.getByRole('button', { name: /^(Resume|Retry \d+ failed)$/ }).click();
}

let link: string;

/** Each does its work, with the named part failing on the way, and gives the figures at the end. */
const WORK: Record<string, (page: Page, name?: PartName) => Promise<string>> = {
  async 'a run'(page, name) {
    await openTask(page);
    if (name) {
      await PARTS[name].fail(page);
      await button(page, 'Run').click();
      await expectCause(page, name);
      await expect(button(page, 'Cancel')).toBeHidden();
      // A run that cannot be saved has all that it needs, and so has its score.
      if (name !== 'storage') {
        await expect(panel(page, 'Score')).toBeHidden();
        await expect(panel(page, 'Ranking')).not.toContainText(/tax\.js|Missed/);
        await expect(page.locator('rect.gold')).toHaveCount(0);
      }
      await PARTS[name].mend(page);
    }
    const before = page.url();
    await runToScore(page);
    await expect(page).not.toHaveURL(before);
    await expect(panel(page, 'Ranking')).toContainText('Answered');
    return figuresIn(page, 'Ranking', 'Score', 'Steps');
  },

  async 'an experiment'(page, name) {
    await page.goto('./#/experiments');
    await page.getByRole('combobox', { name: 'Dataset' }).selectOption({ index: 1 });
    await button(page, 'Remove scout').click();
    await button(page, 'Add rerank').click();
    await connect(page);
    await startAndFail(page, 1, name);
    if (name) {
      // The first task is a hit. The second had its graph before the pause, so it needs no grammar.
      await expect(panel(page, 'Scores').getByRole('row', { name: /rerank/ })).toContainText(
        name === 'grammars' ? /2\/3/ : /1\/3\s*100\.0%/,
      );
      if (name !== 'storage') {
        await page.getByRole('main').getByRole('link', { name: 'Compare', exact: true }).click();
        await expect(page.getByText(/Missing until retried: \d runs? of rerank/)).toBeVisible();
        await page.goBack();
      }
      await mendAndRetry(page, name);
    }
    await expect(progress(page)).toContainText(/Finished.*3 of 3 runs/s);
    const figures = await figuresIn(page, 'Scores', 'Runs');
    await page.getByRole('main').getByRole('link', { name: 'Compare', exact: true }).click();
    await expect(page.getByText(/\b3 tasks/).first()).toBeVisible();
    await expect(page.getByText('Missing until retried')).toBeHidden();
    return figures;
  },

  async 'a paired experiment'(page, name) {
    await page.goto('./#/pairs');
    await page.getByRole('radio', { name: 'Run on pairs' }).check();
    await page.getByRole('combobox', { name: 'Tasks' }).selectOption('shop');
    await page.getByRole('combobox', { name: 'Explorer' }).selectOption('rerank');
    await connect(page);
    await page.getByLabel('Repeats a side').fill('1');
    await startAndFail(page, 3, name);
    if (name) {
      await expect(page.getByText('3 of 6 runs')).toBeVisible();
      await expect(panel(page, 'Clean against messy')).toContainText('nothing can be concluded from 1');
      await mendAndRetry(page, name);
    }
    await expect(page.getByRole('link', { name: /^rerank.* Finished 3 tasks.*made messier/ })).toBeVisible();
    await expect(panel(page, 'Tasks').getByRole('row', { name: /^shop/ })).toHaveCount(3);
    return figuresIn(page, 'Clean against messy', 'Tasks');
  },

  async 'a link'(page, name) {
    if (!name) {
      await openTask(page);
      await runToScore(page);
      await button(page, 'Share this run').click();
      link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
    }
    if (name) await PARTS[name].fail(page);
    await page.goto(link);
    const banner = panel(page, 'Shared with you');
    if (name === 'grammars' || name === 'snapshot') {
      await expect(banner).toContainText('Not checked');
      await expectCause(page, name);
      await PARTS[name].mend(page);
      if (name === 'grammars') await button(page, 'Replay again').click();
    }
    // A replay asks no model and stores nothing, so those two can only fail the reader's own run.
    await expect(banner).toContainText('Tool results match');
    const figures = await figuresIn(page, 'Ranking', 'Score', 'Steps');

    const yours = page.getByRole('article', { name: /^Yours/ });
    if (name === 'endpoint') {
      await PARTS[name].mend(page);
      await connect(page);
      await PARTS[name].fail(page);
    } else if (name) await connect(page);
    if (name === 'endpoint' || name === 'storage') {
      await button(page, 'Run this yourself').click();
      await expectCause(page, name);
      await expect(yours).toContainText(name === 'endpoint' ? 'Failed' : 'Answered');
      await expect(yours).not.toContainText('Missed');
      await PARTS[name].mend(page);
    }
    await button(page, 'Run this yourself').click();
    await expect(page.getByRole('main')).not.toContainText(/401|storage is full/);
    await expect(yours).toContainText('Answered');
    return figures + (await yours.innerText()).replace(/[\d.,]+\sm?s\b/g, 'TIME');
  },
};

for (const [work, carryOut] of Object.entries(WORK)) {
  test.describe(work, () => {
    let unbroken: string;

    test.beforeAll(async ({ browser, baseURL }) => {
      [keyHasExpired, repliesUntilHang] = [false, Infinity];
      const profile = await browser.newContext({ baseURL, serviceWorkers: 'block' });
      const page = await profile.newPage();
      await importPack(page);
      unbroken = await carryOut(page);
      await profile.close();
    });

    for (const name of Object.keys(PARTS) as PartName[]) {
      test(`whose ${name} failed is as if unbroken after a retry`, async ({ page }) => {
        await importPack(page);
        expect(await carryOut(page, name)).toBe(unbroken);
      });
    }
  });
}

test('a failed run has no score in History, and is not presented', async ({ page }) => {
  await page.goto('./#/explore?task=axios-01&explorer=shell');
  await connect(page);
  keyHasExpired = true;
  await button(page, 'Run').click();
  await expect(panel(page, 'Ranking')).toContainText(/has no score.*401/s);
  await expect(page.getByRole('link', { name: 'See the real fix' })).toBeHidden();
  const run = /run=[^&]+/.exec(page.url())?.[0];

  await page.goto('./#/history');
  await expect(page.getByRole('row', { name: /axios-01/ })).toContainText('Failed');
  await page.goto(`./#/present?${run}&slide=reveal&step=1`);
  await expect(page.getByRole('alert')).toContainText('That run failed');
});
