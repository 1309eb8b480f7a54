import { cluesIn } from './clues.ts';
import { followLeads, followTests } from './findings/leads.ts';
import { findNames, type NamedDefinitions } from './findings/names.ts';
import { findPhrases } from './findings/phrases.ts';
import { findFrames, findPlaces } from './findings/places.ts';
import { queryOf } from './findings/query.ts';
import { findQuotes } from './findings/quotes.ts';
import { Scores } from './findings/scores.ts';
import { WordMatches } from './findings/words.ts';
import type { Tally } from './tally.ts';
import type { Terrain } from './terrain.ts';

const SHORTLIST = 60;
const USUAL_ISSUE_LENGTH = 1500;
/** Fixes seldom touch what is outside the core, though it often has the issue's words. */
const OUTSIDE_CORE = 0.45;

/** All that scout finds of one issue in one snapshot. Evidence reads its signals from here. */
export class Scene {
  readonly words: WordMatches;
  readonly places: ReturnType<typeof findPlaces>;
  readonly frames: Tally;
  readonly names: NamedDefinitions;
  readonly quotes: ReturnType<typeof findQuotes>;
  /** A first guess at each file, by fixed weights. It chooses the shortlist, and the leads to follow. */
  readonly hunch: Scores;
  readonly near: ReturnType<typeof followLeads>;
  readonly tested: ReturnType<typeof followTests>;
  /** The files that are worth weighing in full, likeliest first. */
  readonly shortlist: number[];
  readonly phrases: Scores;
  /** From 2 down to 0 as the issue grows. A long one is mostly logs and listings, whose words say less. */
  readonly brevity: number;

  constructor(
    readonly terrain: Terrain,
    issue: string,
  ) {
    const clues = cluesIn(issue);
    this.brevity = 2 / (1 + issue.length / USUAL_ISSUE_LENGTH);
    this.words = new WordMatches(terrain, queryOf(clues));
    this.places = findPlaces(terrain, clues);
    this.frames = findFrames(terrain, clues);
    this.names = findNames(terrain, clues, this.words);
    this.quotes = findQuotes(terrain, clues);

    const named = [...this.places.paths.entities.keys()].map((entity) => terrain.fileOf(entity));
    const files = [...new Set([...terrain.files, ...named])];
    this.hunch = new Scores(terrain);
    for (const file of files) this.hunch.add(file, this.#guessAt(file));
    this.near = followLeads(terrain, this);
    this.tested = followTests(terrain, this.words);

    const promise = (file: number) =>
      this.hunch.share(file) +
      0.15 *
        Math.min(
          1,
          this.near.callees.sumIn(file) + this.near.bases.sumIn(file) + this.tested.called.sumIn(file),
        );
    this.shortlist = files
      .map((file) => ({ file, promise: promise(file) }))
      .filter(({ promise }) => promise > 0)
      .sort((a, b) => b.promise - a.promise)
      .slice(0, SHORTLIST)
      .map(({ file }) => file);
    this.phrases = findPhrases(terrain, clues.title, this.shortlist);
  }

  #guessAt(file: number): number {
    const { terrain, words, places, frames, names, quotes } = this;
    if (words.file.all.share(file) === 0 && places.paths.mostIn(file) + frames.mostIn(file) === 0) return 0;
    const text = words.file.all.share(file) + words.file.title.share(file) + words.entity.all.bestIn(file);
    const labels = words.path.title.share(file) + words.names.title.share(file) + places.modules.mostIn(file);
    const named =
      names.title.mostIn(file) + names.prose.mostIn(file) + Math.min(1, quotes.messages.mostIn(file));
    const size = 0.3 * Math.log1p((terrain.fileLengths[file] ?? 0) / terrain.meanFileLength);
    const guess = text + size + (labels + named) / 2 + frames.mostIn(file);
    return guess * (terrain.isCore[file] ? 1 : OUTSIDE_CORE) + 2 * places.paths.mostIn(file);
  }
}
