import type { RouteView } from '../../../app/route.ts';

/** Each with the notes that a speaker starts from. */
export const SLIDES = {
  title: {
    label: 'Title',
    notes:
      'Ask who has spent longer finding a bug than fixing it. This talk is about that search, and its price.',
  },
  why: {
    label: 'Why',
    notes:
      'Each box is a file, and the gold one is all that the fix changed. A repair that starts elsewhere cannot succeed. The search is called issue localization.',
  },
  explorers: {
    label: 'Explorers',
    notes:
      'An explorer gets the report and the code, and ranks files. Ask the room which would be best value, and come back to it.',
  },
  win: {
    label: 'A win',
    notes:
      'Read the title aloud and let the room guess, then press to reveal. This bug was picked because paying more helps.',
  },
  loss: {
    label: 'A loss',
    notes:
      'This one was picked because paying more does not help. Two stories prove nothing, so next we count.',
  },
  issue: { label: 'Issue', notes: 'This is all that an explorer is told. Let the room guess a file.' },
  replay: { label: 'Replay', notes: 'One step for each press. Watch the map fill, and the cost rise.' },
  race: { label: 'Race', notes: 'Both run on their recorded clocks. The next press starts them.' },
  reveal: { label: 'Reveal', notes: 'Take a vote before the next press, which shows the real fix.' },
  plot: {
    label: 'Plot',
    notes:
      'Up is better, and left is cheaper. The line joins the best for their cost. Where the bars overlap, do not claim an order.',
  },
  escalate: {
    label: 'Escalate',
    notes:
      'The cheap explorer says how sure it is. Move the slider: the gap between the gold line and the dashed one is what that knowledge is worth.',
  },
  conclusion: {
    label: 'Conclusion',
    notes:
      'The rule was chosen on some repositories and tested on the others. The headline claims only what the intervals support.',
  },
  link: { label: 'Link', notes: 'Leave this up during questions.' },
};
export type SlideName = keyof typeof SLIDES;
export const SLIDE_NAMES = Object.keys(SLIDES) as SlideName[];

export const ARGUMENT: SlideName[] = [
  'title',
  'why',
  'explorers',
  'win',
  'loss',
  'plot',
  'escalate',
  'conclusion',
  'link',
];
export const ONE_RUN: SlideName[] = ['title', 'issue', 'replay', 'race', 'reveal', 'plot', 'link'];

export function isAboutRun(slide: string | undefined): boolean {
  return ONE_RUN.some((name) => name === slide && !ARGUMENT.includes(name));
}

/** The slides that an address lists. If it lists none, they are one run's if it is about one, and else the argument. */
export function deckOf({ slides, slide, task, run, beside }: RouteView): SlideName[] {
  const listed = [...new Set(slides?.split(','))].filter((name): name is SlideName =>
    Object.hasOwn(SLIDES, name),
  );
  if (listed.length > 0) return listed;
  return (task ?? run ?? beside) !== undefined || isAboutRun(slide) ? ONE_RUN : ARGUMENT;
}

/** Where a talk is. A slide's steps count from 0. */
export interface DeckPlace {
  slide: SlideName;
  step: number;
}

/** Every press of the clicker, in order. The replay opens on the bare map; a race needs a rival. */
export function placesOf(
  deck: readonly SlideName[],
  run: { beats: number; hasRival: boolean; hasLabel: boolean },
): DeckPlace[] {
  const steps: Partial<Record<SlideName, number>> = {
    win: 2,
    loss: 2,
    replay: 1 + run.beats,
    race: run.hasRival ? 2 : 0,
    reveal: run.hasLabel ? 2 : 1,
  };
  return deck.flatMap((slide) => Array.from({ length: steps[slide] ?? 1 }, (_, step) => ({ slide, step })));
}

/** A step that the slide does not have is its nearest; a slide that the talk does not have is the first. */
export function indexOfPlace(places: readonly DeckPlace[], slide?: string, step?: string): number {
  const wanted = Math.max(0, Number(step) || 0);
  return Math.max(
    0,
    places.findLastIndex((place) => place.slide === slide && place.step <= wanted),
  );
}
