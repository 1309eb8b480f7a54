import { expect, test } from 'vitest';
import { summarize } from '../../../src/trace/summary.ts';
import { beatsOf } from '../../../src/ui/screens/present/beats.ts';
import { indexOfPlace, ONE_RUN, placesOf } from '../../../src/ui/screens/present/deck.ts';
import { kindsOfRun } from '../../support/kinds-of-run.ts';

const runs = await kindsOfRun();
const headingsOf = (name: string) => beatsOf(runs[name]!.events).map(({ heading }) => heading);

test.each(Object.keys(runs))('the replay of a %s run has a clock that rises to its end', (name) => {
  const { cost, ranking } = summarize(runs[name]!.events);
  const beats = beatsOf(runs[name]!.events);
  const times = beats.map(({ ms }) => ms);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(beats.at(-1)).toMatchObject({ ms: cost.agentMs, ranking: ranking.map(({ path }) => path) });
});

test('a beat is a thought with its call, and the map knows only what came before', () => {
  const [first, second] = beatsOf(runs.shell!.events);
  expect(first).toMatchObject({ heading: 'Step 1', words: 'Look.', call: '$ cat lib/tax.py', ranking: [] });
  expect([first, second].map((beat) => summarize(beat!.events).cost.toolCalls)).toEqual([1, 2]);
});

test('shortlists, escalations and failures have beats of their own', () => {
  expect(headingsOf('rerank')).toEqual(["Scout's shortlist", expect.stringMatching(/^The answer/)]);
  expect(headingsOf('escalated').slice(0, 4)).toEqual([
    'It escalates',
    "Scout's shortlist",
    'Step 1',
    'Step 1',
  ]);
  expect(beatsOf(runs.failed!.events).at(-1)).toMatchObject({
    heading: 'No answer',
    words: 'The device was lost.',
  });
});

test('an address that names no place in the talk opens the nearest', () => {
  const places = placesOf(ONE_RUN, { beats: 3, hasRival: false, hasLabel: true });
  const at = (slide?: string, step?: string) => places[indexOfPlace(places, slide, step)];
  expect(at('replay', '99')).toEqual({ slide: 'replay', step: 3 });
  expect([at('replay', '-1'), at('replay', 'x')]).toEqual(Array(2).fill({ slide: 'replay', step: 0 }));
  expect([at('race'), at()]).toEqual(Array(2).fill({ slide: 'title', step: 0 }));
});
