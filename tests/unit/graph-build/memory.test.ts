import { expect, it, vi } from 'vitest';
import { buildIndexedGraph } from '../../../src/search/build-graph.ts';
import { BuildMemory } from '../../../src/search/build/build-memory.ts';
import { indexedGraphOf, MemoryStore, testGraphHost } from '../../support/indexed-graph.ts';
import { snapshotOf } from '../../support/snapshots.ts';
import { contentsOf, hitsFor, SHOP } from './shop.ts';

const NEXT = { ...SHOP, 'tax.py': 'def rate():\n    return exempt()\ndef exempt():\n    pass\n' };

function rememberingHost(cache = new MemoryStore()) {
  const host = { ...testGraphHost(), cache, memory: new BuildMemory() };
  async function build(files: Record<string, string>) {
    host.log.parsed.length = 0;
    return buildIndexedGraph(snapshotOf(files), host);
  }
  return { host, build };
}

it('builds each commit as if it were alone, and parses no file twice', async () => {
  const { host, build } = rememberingHost(new MemoryStore(0));
  const moved = { 'cart.py': SHOP['cart.py'], 'lib/tax.py': SHOP['tax.py'], 'vat.py': NEXT['tax.py'] };
  await build(SHOP);
  for (const files of [NEXT, moved, SHOP]) {
    expect(contentsOf(await build(files))).toEqual(contentsOf(await indexedGraphOf(files)));
    expect(host.log.parsed).toEqual(files === NEXT ? ['tax.py'] : []);
  }
});

it("finds no other commit's words, earlier or later, even once reopened", async () => {
  const { host, build } = rememberingHost();
  const [first, next] = [await build(SHOP), await build(NEXT)];
  const reopened = await buildIndexedGraph(snapshotOf(NEXT), { ...testGraphHost(), cache: host.cache });
  expect(hitsFor(first, 'twenty')).toEqual(['tax.py:rate']);
  expect(first.index.corpus.postings('exempt')).toBeUndefined();
  for (const { index } of [next, reopened]) expect(index.corpus.postings('twenty')).toBeUndefined();
  expect(contentsOf(reopened)).toEqual(contentsOf(next));
});

it("writes a pack for each repository's first commit only", async () => {
  const { host, build } = rememberingHost();
  const write = vi.spyOn(host.cache, 'write');
  for (const files of [SHOP, NEXT, { 'other.py': 'import os' }]) await build(files);
  const kinds = write.mock.calls.map(([name]) => name.split('-')[0]);
  expect(kinds.join(' ')).toBe('parsed keys graph graph parsed keys graph');
});

it('stops caching graphs before they push out its first', async () => {
  const { host, build } = rememberingHost(new MemoryStore(50_000));
  const commits = Array.from({ length: 30 }, (_, commit) => ({ ...SHOP, 'note.txt': `commit ${commit}` }));
  for (const files of commits) await build(files);
  const isCached = (files: Record<string, string>) =>
    [...host.cache.records.keys()].some(
      (name) => name.startsWith('graph') && name.includes(snapshotOf(files).id),
    );
  expect([commits[0], commits[29]].map(isCached)).toEqual([true, false]);
});
