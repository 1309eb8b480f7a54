import { describe, expect, it } from 'vitest';
import { countTokens } from '../../../src/explorers/dialogues/brief-issue.ts';
import { eventsOf } from '../../../src/trace/events.ts';
import { CHINESE_ISSUE, CHINESE_ISSUE_WITH_A_NAME, HUGE_LOG } from '../../support/awkward-issues.ts';
import { calls, picks, places } from '../../support/replies.ts';
import { scriptedRun } from '../../support/scripted-run.ts';

const search = (word: string) => calls('answer', { tool: 'shell', command: `grep -rl ${word} .` });
const GUIDED = [search('VAT'), places('lib/tax.py')];

describe.each([
  { explorer: 'scout', replies: [], maxTokens: 0 },
  { explorer: 'rerank', replies: [picks('lib/tax.py')], maxTokens: 800 },
  { explorer: 'guided', replies: GUIDED, maxTokens: 1500 },
  { explorer: 'cascade', replies: GUIDED, maxTokens: 1500 },
])('$explorer', ({ explorer, replies, maxTokens }) => {
  const run = (issue: string, script = replies) =>
    scriptedRun({ explorer, issue, replies: script, settings: { cascade: { threshold: 1 } } });

  it('refuses an empty issue before it calls a model', async () => {
    expect(await run(' \n')).toMatchObject({
      status: 'failed',
      message: 'The issue is empty.',
      requests: [],
    });
  });

  it.each([
    ['Chinese that names a function', CHINESE_ISSUE_WITH_A_NAME, '调用rate函数'],
    ['a 500 KB log', HUGE_LOG, 'lib/tax.py", line 2, in rate\nKeyError'],
  ])('ranks for %s, and keeps what matters in a short prompt', async (_, issue, kept) => {
    const { ranking, events } = await run(issue);
    expect(ranking[0].path).toBe('lib/tax.py');
    const prompts = eventsOf(events, 'prompt');
    expect(prompts).toHaveLength(Math.min(1, replies.length));
    for (const { system, user, cut } of prompts) {
      expect(user).toContain(kept);
      expect(cut?.total).toBe(issue.length);
      expect(countTokens(system + user)).toBeLessThan(maxTokens);
    }
  });

  it('says what to add to Chinese that leads to no file', async () => {
    expect(await run(CHINESE_ISSUE, [search('zzz')])).toMatchObject({
      status: 'invalid',
      message: expect.stringContaining('Add a name, a path or an error message'),
    });
  });
});

it.each(['guided', 'cascade'])('%s can search where scout has nothing to go on', async (explorer) => {
  const { ranking } = await scriptedRun({ explorer, issue: CHINESE_ISSUE, replies: GUIDED });
  expect(ranking).toEqual([{ path: 'lib/tax.py' }]);
});
