import { eventsOf, type RunEvent } from '../trace/events.ts';
import { summarize } from '../trace/summary.ts';
import { footprintOf } from './footprint.ts';
import { counted } from './score.ts';

/** How far a changed file got, from furthest to least far. */
export const FATES = {
  first: 'Ranked first',
  low: 'Ranked too low',
  read: 'Read, but not ranked',
  seen: 'Came up, but not read',
  unseen: 'Never came up',
  unranked: 'Not ranked, with no trace',
  unanswered: 'No answer',
};
export type Fate = keyof typeof FATES;

const ORDER = Object.keys(FATES);

export interface FileFate {
  path: string;
  fate: Fate;
  /** Its place from 1, in the answer or among a ranker's runners-up. */
  place?: number;
}

/** What became of each changed file in a run, the one that got furthest first. */
export function fatesIn(events: readonly RunEvent[], gold: readonly string[]): FileFate[] {
  const { status, ranking } = summarize(events);
  if (status !== 'answered') return counted(gold, {}).map((path) => ({ path, fate: 'unanswered' }));
  const footprint = footprintOf(events);
  const listed = [...ranking.map(({ path }) => path), ...(eventsOf(events, 'answer')[0]?.runnersUp ?? [])];
  return fatesAmong(listed, gold, (path) => {
    const contact = footprint.get(path);
    return contact === 'read' || contact === 'seen' ? contact : 'unseen';
  });
}

/** The same for a prediction that came without its trace. */
export function fatesInAnswer(answer: readonly string[], gold: readonly string[]): FileFate[] {
  return fatesAmong(answer, gold, () => (answer.length > 0 ? 'unranked' : 'unanswered'));
}

function fatesAmong(listed: readonly string[], gold: readonly string[], otherwise: (path: string) => Fate) {
  const [winner] = counted(listed, {});
  return counted(gold, {})
    .map((path): FileFate => {
      const place = listed.indexOf(path) + 1;
      return place > 0
        ? { path, place, fate: path === winner ? 'first' : 'low' }
        : { path, fate: otherwise(path) };
    })
    .sort((a, b) => ORDER.indexOf(a.fate) - ORDER.indexOf(b.fate) || (a.place ?? 0) - (b.place ?? 0));
}

/** Completes a sentence that starts with the file's name. `listed` is the length of the answer. */
export function fateInWords({ fate, place = 0 }: FileFate, listed: number): string {
  switch (fate) {
    case 'first':
      return 'was ranked first.';
    case 'low':
      return `was ranked too low: number ${place}${place > listed ? `, where only ${listed} are listed` : ''}.`;
    case 'read':
      return 'was read, but not ranked.';
    case 'seen':
      return 'came up, but was not read or ranked.';
    case 'unseen':
      return 'never came up.';
    case 'unranked':
      return 'was not ranked.';
    case 'unanswered':
      return 'was not ranked, since there was no answer.';
  }
}
