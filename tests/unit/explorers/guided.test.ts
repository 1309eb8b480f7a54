import { expect, it } from 'vitest';
import { eventsOf } from '../../../src/trace/events.ts';
import { calls, places } from '../../support/replies.ts';
import { scriptedRun, SHOP } from '../../support/scripted-run.ts';
import { accepts } from '../../support/xgrammar.ts';

const explorer = 'guided';
const shell = (command: string) => ({ tool: 'shell', command });
const RETRIEVE = { tool: 'RetrieveEntity', ids: ['lib/tax.py:rate'] };

it('runs several calls a turn, only ever adds to the history, and changes its grammar once', async () => {
  const first = calls('look', RETRIEVE, shell('cat lib/cart.py'));
  const run = await scriptedRun({
    explorer,
    replies: [first, calls('look', shell('ls')), places('lib/tax.py:rate', 'lib/cart.py')],
  });
  expect(run).toMatchObject({
    ranking: [{ path: 'lib/tax.py' }, { path: 'lib/cart.py' }],
    entities: [{ id: 'lib/tax.py:rate' }],
    cost: { steps: 3, toolCalls: 3 },
  });

  const [one, two, three] = run.requests;
  expect(two.messages.at(-1)!.content).toMatch(/^Call 1:\n.*VAT\[country\].*Call 2:\n.*sum\(items\)/s);
  expect(two.messages.slice(0, -2)).toEqual(one.messages);
  expect(three.messages.slice(0, -2)).toEqual(two.messages);
  expect(two.format).toEqual(one.format);
  expect(await accepts(one.format!, first)).toBe(true);
  expect(await accepts(one.format!, calls('answer'))).toBe(false);
});

it('holds the answer to paths that the run has seen', async () => {
  const files = { ...SHOP, 'notes/seen.txt': 'a\n', 'notes/read.txt': 'b\n', 'notes/unseen.txt': 'c\n' };
  const { requests } = await scriptedRun({
    explorer,
    files,
    replies: [
      calls('answer', shell('find . -name "seen*"'), shell('cat notes/read.txt')),
      places('lib/tax.py'),
    ],
  });
  const format = requests[1].format!;
  expect(await accepts(format, places('lib/tax.py:rate', 'notes/seen.txt', 'notes/read.txt'))).toBe(true);
  expect(await accepts(format, places('notes/unseen.txt'))).toBe(false);
});

it('offers 200 paths at most, the shortlist and what was read first', async () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`n/${at}`, 'x\n']));
  const { requests } = await scriptedRun({
    explorer,
    files: { ...SHOP, ...many, 'z.txt': 'z\n' },
    replies: [calls('look', shell('find n')), calls('look', shell('cat z.txt')), places('lib/tax.py')],
  });
  const paths = JSON.parse(/"enum":(\[.*?\])/.exec(JSON.stringify(requests[2].format!.jsonSchema))![1]);
  expect(paths).toHaveLength(200);
  expect(paths).toEqual(expect.arrayContaining(['lib/tax.py', 'z.txt']));
});

it('runs no call twice, and makes a model that only repeats itself answer', async () => {
  const search = { tool: 'SearchEntity', terms: ['rate'] };
  const run = await scriptedRun({
    explorer,
    settings: { steps: 9 },
    replies: [calls('look', search, search), calls('look', { path: '', ...search }), places('lib/tax.py')],
  });
  expect(run).toMatchObject({ status: 'answered', cost: { toolCalls: 1 } });
  expect(eventsOf(run.events, 'nudge').map(({ reason }) => reason)).toEqual([
    'repeated',
    'repeated',
    'answer-now',
  ]);
});

it('when strict, has no grammar or repair, and still tells a model that is ready how to answer', async () => {
  const run = await scriptedRun({
    explorer,
    settings: { strict: true },
    replies: [calls('look'), places('tax.py')],
  });
  expect(run.requests.map(({ format }) => format)).toEqual([undefined, undefined]);
  expect(run.requests[1].messages.at(-1)!.content).toContain('"answer"');
  expect(run.ranking).toEqual([{ path: 'tax.py', missing: true }]);
});

it("gives no ranking, and not scout's, if the model never answers", async () => {
  const run = await scriptedRun({
    explorer,
    replies: ['Hm.', calls('look', RETRIEVE), calls('look', shell('ls'))],
  });
  expect(run).toMatchObject({ status: 'budget', ranking: [], cost: { toolCalls: 1 } });
});

it('starts each sample afresh', async () => {
  const sample = [calls('answer', RETRIEVE), places('lib/tax.py')];
  const run = await scriptedRun({ explorer, settings: { samples: 2 }, replies: [...sample, ...sample] });
  expect(run).toMatchObject({ ranking: [{ path: 'lib/tax.py', confidence: 2 }], cost: { toolCalls: 2 } });
});
