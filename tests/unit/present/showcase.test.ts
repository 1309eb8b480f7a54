import { expect, test } from 'vitest';
import { lessonOf, placeIn, SHOWN } from '../../../src/app/showcase/attempts.ts';
import { PICKED } from '../../../src/app/showcase/picked.ts';
import { ARGUMENT, deckOf, ONE_RUN } from '../../../src/ui/screens/present/deck.ts';
import { readLines } from '../../support/cli.ts';

const labels = readLines('datasets/starter/labels.jsonl');
const recorded = SHOWN.map(({ id }) => readLines(`datasets/recorded/${id}/predictions.jsonl`));

function placesOn(taskId: string): number[] {
  const ofTask = ({ instance_id }) => instance_id === taskId;
  return recorded.map(
    (rows) => placeIn(rows.find(ofTask).predicted_files, labels.find(ofTask).gold_files) ?? Infinity,
  );
}

test('the recordings bear out what is said of the picked bugs, and of the rest', () => {
  const helps = (taskId: string) => placesOn(taskId)[2] < placesOn(taskId)[1];
  expect([PICKED.first, PICKED.win, PICKED.loss].map(helps)).toEqual([true, true, false]);
  expect(labels.filter(({ instance_id }) => helps(instance_id)).length).toBeLessThan(labels.length / 2);
});

test.each([
  [['x', 'a'], ['a'], 'moved the right file up from guess 2 to guess 1'],
  [['x'], ['x', 'a'], 'up from nowhere to guess 2'],
  [['a'], ['x', 'a'], 'moved the right file down'],
  [['a'], ['a'], 'did no better'],
  [['x'], ['y'], 'missed the file too'],
])('scout with %j and a model with %j: it %s', (scout, model, said) => {
  const attempts = [
    { files: scout, ms: 30 },
    { files: model, ms: 37_000 },
  ];
  expect(lessonOf(attempts, ['a'])).toMatch(new RegExp(`1,200 times as long.*${said}`));
});

test('an address lists its slides, or implies them', () => {
  expect(deckOf({})).toEqual(ARGUMENT);
  expect(deckOf({ slides: 'plot,nonsense,title,plot,constructor' })).toEqual(['plot', 'title']);
  for (const view of [{ run: 'scout/axios-02' }, { task: 'axios-02' }, { slide: 'race' }])
    expect(deckOf(view)).toEqual(ONE_RUN);
});
