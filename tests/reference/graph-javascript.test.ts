import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { STARTER_SNAPSHOTS, starterArchivePath } from '../../src/datasets/starter.ts';
import type { Edge, Entity } from '../../src/graph/graph.ts';
import { readArchive } from '../../src/snapshot/archive.ts';
import { linked, outlinesOf } from '../support/graph.ts';
import { agreement, percent } from './graph/agreement.ts';
import { askTypeScript, type Place, type Reference } from './graph/typescript-oracle.ts';

/** These two are typed throughout in JSDoc, so the checker can judge nearly every call in them. */
const TYPED_PACKAGES = ['svelte', 'webpack'];

/** `unjudged`: not confirmed, in code where the checker cannot tell what some callee is. */
type Verdict = 'confirmed' | 'unjudged' | 'refuted';

interface Result {
  name: string;
  imports: { found: string[]; expected: string[] };
  verdicts: Verdict[];
}

const results: Result[] = [];

beforeAll(async () => {
  for (const { id, package: name } of STARTER_SNAPSHOTS) {
    const archive = readFileSync(new URL(`../../public/${starterArchivePath(id)}`, import.meta.url));
    const snapshot = await readArchive(new Blob([archive]));
    const { entities, edges } = linked(snapshot, await outlinesOf(snapshot));
    const oracle = askTypeScript(snapshot);
    const found = edges.filter(({ kind }) => kind === 'import').map(({ from, to }) => `${from} -> ${to}`);
    const resolved = edges.filter(({ kind, guess }) => !guess && (kind === 'invoke' || kind === 'inherit'));
    const verdicts = resolved.map(judgeWith(oracle.references, entities));
    results.push({ name, imports: { found, expected: oracle.imports }, verdicts });
  }
});

test('import edges agree with the compiler', () => {
  for (const { name, imports } of results) agreement(`${name} imports`, imports.found, imports.expected);
  const all = (side: 'found' | 'expected') =>
    results.flatMap(({ name, imports }) => imports[side].map((edge) => `${name}: ${edge}`));
  const { precision, recall } = agreement('All imports', all('found'), all('expected'));
  expect(precision).toBeGreaterThanOrEqual(0.95);
  expect(recall).toBeGreaterThanOrEqual(0.95);
});

test('invoke and inherit edges that are not guesses agree with the checker', () => {
  for (const { name, verdicts } of results) {
    const share = confirmedShare(name, verdicts);
    if (TYPED_PACKAGES.includes(name)) expect.soft(share, name).toBeGreaterThanOrEqual(0.9);
  }
  const all = results.flatMap(({ verdicts }) => verdicts);
  expect(confirmedShare('All', all)).toBeGreaterThanOrEqual(0.9);
});

/** An edge that the checker cannot judge counts against the graph. */
function confirmedShare(name: string, verdicts: Verdict[]): number {
  const count = (wanted: Verdict) => verdicts.filter((verdict) => verdict === wanted).length;
  const share = count('confirmed') / verdicts.length;
  console.log(
    `${name} calls and bases: ${verdicts.length} edges, ${percent(share)} confirmed, ` +
      `${count('unjudged')} unjudged, ${count('refuted')} refuted`,
  );
  return share;
}

function judgeWith(references: Reference[], entities: Entity[]): (edge: Edge) => Verdict {
  const spansByPath = new Map<string, { id: string; start: number; end: number }[]>();
  for (const { id, path, spans } of entities) {
    spansByPath.set(path, [...(spansByPath.get(path) ?? []), ...spans.map((span) => ({ id, ...span }))]);
  }
  const spansAt = ({ path, line }: Place) =>
    (spansByPath.get(path) ?? []).filter(({ start, end }) => start <= line && line <= end);

  /** On the first or last line of a definition, a call may be inside it or outside. */
  function callersAt(place: Place): string[] {
    const spans = spansAt(place).sort((a, b) => a.start - b.start);
    const bordering = spans.filter(({ start, end }) => start === place.line || end === place.line);
    const innermost = spans.findLast((span) => !bordering.includes(span));
    return [innermost?.id ?? place.path, ...bordering.map(({ id }) => id)];
  }

  const confirmed = new Set<string>();
  const untyped = new Set<string>();
  for (const { kind, targets, ...place } of references) {
    const definitions = targets.flatMap((target) =>
      spansAt(target).filter(({ start }) => start === target.line),
    );
    for (const from of callersAt(place)) {
      if (targets.length === 0) untyped.add(from);
      for (const { id } of definitions) confirmed.add(`${from} ${kind} ${id}`);
    }
  }
  return ({ from, kind, to }) => {
    if (confirmed.has(`${from} ${kind} ${to}`)) return 'confirmed';
    return untyped.has(from) ? 'unjudged' : 'refuted';
  };
}
