import { expect, it } from 'vitest';
import { briefIssue, countTokens } from '../../../src/explorers/dialogues/brief-issue.ts';
import { RERANK_TOKENS } from '../../../src/explorers/dialogues/reordering.ts';
import { eventsOf } from '../../../src/trace/events.ts';
import { picks } from '../../support/replies.ts';
import { scriptedRun } from '../../support/scripted-run.ts';
import { accepts } from '../../support/xgrammar.ts';

const explorer = 'rerank';

it("puts the model's picks before the rest of scout's ranking, in one call", async () => {
  const scouted = (await scriptedRun({ explorer: 'scout' })).ranking.map(({ path }) => path);
  const run = await scriptedRun({ explorer, replies: [picks('./lib/cart.py', 'lib/cart.py')] });

  expect(scouted[0]).toBe('lib/tax.py');
  expect(run.ranking).toEqual([
    { path: 'lib/cart.py', repairedFrom: './lib/cart.py' },
    ...scouted.filter((path) => path !== 'lib/cart.py').map((path) => ({ path, unpicked: true })),
  ]);
  const [shortlist] = eventsOf(run.events, 'shortlist');
  expect(shortlist.files).toEqual(scouted);
  expect(run.requests).toHaveLength(1);
  expect(run.requests[0].messages[1].content).toContain(shortlist.text);
});

it('holds the reply to the shortlist, however a path is spelled', async () => {
  const odd = 'lib/a "b" \\ 税.py';
  const files = { [odd]: 'def rate():\n    return VAT\n', 'lib/other.txt': 'Nothing.\n' };
  const { requests } = await scriptedRun({ explorer, files, replies: [picks(odd)] });
  expect(await accepts(requests[0].format!, picks(odd))).toBe(true);
  expect(await accepts(requests[0].format!, picks('lib/other.txt'))).toBe(false);
  expect(await accepts(requests[0].format!, picks())).toBe(false);
});

it.each([
  ['prose', 'It is lib/tax.py.', 'invalid'],
  ['an empty list', picks(), 'invalid'],
  ['only files from elsewhere', picks('lib/nope.py'), 'invalid'],
  ['an error', new Error('The server is down.'), 'failed'],
])("gives no ranking, and not scout's, after %s", async (_, reply, status) => {
  const run = await scriptedRun({ explorer, replies: [reply, picks('lib/tax.py')] });
  expect(run).toMatchObject({ status, ranking: [] });
  expect(run.requests).toHaveLength(1);
});

it('fits in its tokens with a long issue and ten long paths', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 15 }, (_, at) => [
      `shop/billing/europe/taxes/rate_table_${at}.py`,
      `def look_up_rate_${at}(country):\n    return VAT[country]\n`,
    ]),
  );
  const issue = `The VAT rate is wrong\n${'For one country, the checkout looks up the wrong rate.\n'.repeat(200)}`;
  const { events } = await scriptedRun({ explorer, files, issue, replies: [picks()] });
  const [{ system, user, cut }] = eventsOf(events, 'prompt');
  expect(eventsOf(events, 'shortlist')[0].files).toHaveLength(10);
  expect(cut).toBeDefined();
  expect(countTokens(system + user)).toBeLessThan(RERANK_TOKENS);
});

it('leaves out of an issue what tells a model nothing', () => {
  const issue = `Crash\r\n<!-- Describe\nthe bug -->\n\n![shot](https://a.test/1.png)\nSee https://a.test/demo?${'x'.repeat(50)} and \`<!-- this -->\``;
  expect(briefIssue(issue, 100)).toEqual({ text: 'Crash\nSee https://a.test/demo and `<!-- this -->`' });
});
