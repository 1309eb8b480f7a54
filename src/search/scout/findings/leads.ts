import { Tally } from '../tally.ts';
import type { Terrain } from '../terrain.ts';
import type { NamedDefinitions } from './names.ts';
import type { Scores } from './scores.ts';
import { FAINT, spread, type Leads } from './spread.ts';
import type { WordMatches } from './words.ts';

/** Leaves only the few best matches as leads. */
const sharpened = (share: number) => share ** 6;
const LEAST_SHARE = 0.4;

const TEST_MARKS = /(?<=\/|^)(tests?|src\/test|__tests__)\/|(?<=\/|^)test_|[_.-]?(tests?|spec)(?=\.\w+$)/gi;

interface Suspects {
  words: WordMatches;
  names: NamedDefinitions;
  frames: Tally;
  hunch: Scores;
}

/** What is near, in the graph, to the code that other evidence points at. */
export function followLeads(terrain: Terrain, { words, names, frames, hunch }: Suspects) {
  const leads = new Map<number, number>();
  function addLead(entity: number, weight: number): void {
    if (terrain.isCore[entity] && terrain.fileOf(entity) !== entity)
      leads.set(entity, (leads.get(entity) ?? 0) + weight);
  }
  for (const file of terrain.core) {
    for (const entity of terrain.definitions.get(file) ?? []) {
      const share = words.entity.all.share(entity);
      if (share > LEAST_SHARE) addLead(entity, sharpened(share) / 2);
    }
  }
  for (const tally of [names.title, names.prose, names.code, frames]) {
    for (const [entity, weight] of tally.entities)
      addLead(entity, tally === names.title ? weight : weight / 2);
  }

  const files = new Map(terrain.core.map((file) => [file, sharpened(hunch.share(file))]));
  const callees = spread(terrain, leads, { kind: 'invoke', relation: 'is called by' });
  return {
    callees,
    deeper: spread(terrain, callees.entities, { kind: 'invoke', relation: 'is called by' }),
    callers: spread(terrain, leads, { kind: 'invoke', backwards: true, relation: 'calls' }),
    bases: spread(terrain, leads, { kind: 'inherit', relation: 'has a base class of' }),
    heirs: spread(terrain, leads, { kind: 'inherit', backwards: true, relation: 'extends' }),
    imported: spread(terrain, files, { kind: 'import', relation: 'is imported by' }),
    importers: spread(terrain, files, { kind: 'import', backwards: true, relation: 'imports' }),
  };
}

/** A test is written in a user's words, and leads to the code that is not. */
export function followTests(terrain: Terrain, words: WordMatches) {
  const files = bestTests(terrain, words.file.all);
  const namesake = new Tally(terrain);
  for (const [test, weight] of files) {
    const subject = terrain.id(test).replace(TEST_MARKS, '').replace(/\/\./, '.');
    const found = terrain.paths.find(subject, (file) => terrain.isCore[file] === 1).files;
    for (const file of found)
      namesake.raise(file, weight / found.length, `It is tested by ${terrain.id(test)}`);
  }
  const cases = bestTests(terrain, words.entity.all);
  return {
    called: spread(terrain, cases, { kind: 'invoke', relation: 'is called by the test' }),
    imported: spread(terrain, files, { kind: 'import', relation: 'is imported by the test' }),
    namesake,
  };
}

function bestTests({ tests }: Terrain, { values }: Scores): Leads {
  let best = Number.MIN_VALUE;
  for (const test of tests) best = Math.max(best, values[test] ?? 0);
  const leads = new Map<number, number>();
  for (const test of tests) {
    const share = (values[test] ?? 0) / best;
    if (share > LEAST_SHARE && sharpened(share) >= FAINT) leads.set(test, sharpened(share));
  }
  return leads;
}
