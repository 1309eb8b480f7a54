import type { Role } from '../roles.ts';
import type { Scene } from '../scene.ts';
import { damped, type Evidence, type Signal } from './evidence.ts';
import { strongestWhy } from './mentions.ts';

function nearness(relation: keyof Scene['near']): Signal {
  return ({ near }, file) => damped(near[relation].sumIn(file));
}

export const graph: Evidence = {
  name: 'graph',
  files: {
    callees: nearness('callees'),
    deeper: nearness('deeper'),
    callers: nearness('callers'),
    bases: nearness('bases'),
    heirs: nearness('heirs'),
    imported: nearness('imported'),
    importers: nearness('importers'),
  },
  functions: {
    callees: ({ near }, entity) => damped(near.callees.of(entity)),
    deeper: ({ near }, entity) => damped(near.deeper.of(entity)),
    callers: ({ near }, entity) => damped(near.callers.of(entity)),
  },
  why: ({ near }, file) => strongestWhy(file, near),
};

export const tests: Evidence = {
  name: 'tests',
  files: {
    called: ({ tested }, file) => damped(tested.called.sumIn(file)),
    imported: ({ tested }, file) => damped(tested.imported.sumIn(file)),
    namesake: ({ tested }, file) => tested.namesake.mostIn(file),
  },
  functions: { called: ({ tested }, entity) => damped(tested.called.of(entity)) },
  why: ({ tested }, file) => strongestWhy(file, tested),
};

const relativeSize: Signal = ({ terrain }, file) =>
  ((terrain.fileLengths[file] ?? 0) + 20) / terrain.meanFileLength;

const lines: Signal = ({ terrain }, entity) => {
  const [start, end] = terrain.linesOf(entity);
  return damped(Math.max(0, end - start)) / 4;
};

export const size: Evidence = {
  name: 'size',
  mayCountAgainst: true,
  files: {
    length: (scene, file) => Math.log(relativeSize(scene, file)) / 3,
    definitions: ({ terrain }, file) => damped(terrain.definitions.get(file)?.length ?? 0) / 4,
    importers: ({ terrain }, file) => damped(terrain.usage.coreUses[file] ?? 0) / 4,
    uses: ({ terrain }, file) => damped(terrain.usage.fileUses[file] ?? 0) / 5,
    imports: ({ terrain }, file) => damped(terrain.usage.fileImports[file] ?? 0) / 3,
    calls: ({ terrain }, file) => damped(terrain.usage.fileCalls[file] ?? 0) / 5,
    longestFunction: (scene, file) =>
      scene.terrain.functionsIn(file).reduce((most, entity) => Math.max(most, lines(scene, entity)), 0),
    isFront: ({ terrain }, file) => Number(/(^|\/)(__init__|index|mod|lib)\.\w+$/.test(terrain.id(file))),
  },
  functions: {
    lines,
    callers: ({ terrain }, entity) => damped(terrain.usage.coreUses[entity] ?? 0) / 3,
    isConstructor: ({ terrain }, entity) =>
      Number(/^(__init__|constructor|new)$/.test(terrain.nameOf(entity))),
    isPrivate: ({ terrain }, entity) => Number(/^[_#][^_]|[^_]_$/.test(terrain.nameOf(entity))),
  },
  why: (scene, file) =>
    relativeSize(scene, file) < 1 ? 'Its size and imports suit a fix' : 'It is a large file',
};

const ROLE_WORDS: Record<Role, string | undefined> = {
  core: undefined,
  test: 'It is a test',
  aside: 'It is documentation, an example or a script',
  built: 'It is built or vendored',
  other: 'It is not in a language that the graph reads',
};

function hasRole(role: Role): Signal {
  return ({ terrain }, file) => Number(terrain.roles[file] === role);
}

export const role: Evidence = {
  name: 'role',
  mayCountAgainst: true,
  files: {
    test: hasRole('test'),
    aside: hasRole('aside'),
    built: hasRole('built'),
    other: hasRole('other'),
    declarations: ({ terrain }, file) => Number(/\.(d\.[cm]?ts|pyi)$/.test(terrain.id(file))),
  },
  functions: {},
  why: ({ terrain }, file) => ROLE_WORDS[terrain.roles[file] ?? 'core'],
};
