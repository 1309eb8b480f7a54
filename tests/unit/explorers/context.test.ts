import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { fingerprintOf, methodOfRun, nameOf } from '../../../src/experiments/method.ts';
import { defineExplorer, type ExplorerDefinition } from '../../../src/explorers/explorer.ts';
import { fieldsOf } from '../../../src/explorers/fields.ts';
import { EXPLORERS } from '../../../src/explorers/index.ts';
import { eventsOf } from '../../../src/trace/events.ts';
import { scriptedRun, SHOP } from '../../support/scripted-run.ts';

const defined = <Schema extends z.ZodObject>(rest: Omit<ExplorerDefinition<Schema>, 'name' | 'summary'>) =>
  defineExplorer({ name: 'mine', summary: 'Mine.', ...rest });

describe('the context', () => {
  it('makes an event of each call, which cost and the map then read', async () => {
    const explorer = defined({
      async explore({ files, read, sh, graph, bm25, scout, note }) {
        expect(await files()).toEqual(['README.md', 'lib/cart.py', 'lib/tax.py']);
        expect(await read('lib/tax.py')).toBe(SHOP['lib/tax.py']);
        expect(await sh('grep -rl total lib')).toBe('lib/cart.py');
        expect(await graph.traverse({ ids: ['lib/tax.py'], direction: 'in' })).toContain('lib/cart.py');
        expect((await bm25('total')).files).toMatchObject([{ path: 'lib/cart.py' }]);
        await note('Now for scout.');
        return (await scout()).functions.slice(0, 1).map(({ id }) => id);
      },
    });
    const run = await scriptedRun({ explorer });
    expect(run.events).toMatchObject([
      { type: 'lookup', what: 'files', count: 3 },
      { type: 'tool', tool: 'read', read: ['lib/tax.py'] },
      { type: 'tool', tool: 'shell', seen: ['lib/cart.py'] },
      { type: 'tool', tool: 'TraverseGraph' },
      { type: 'lookup', what: 'bm25', query: 'total', count: 1 },
      { type: 'note', text: 'Now for scout.' },
      { type: 'lookup', what: 'scout' },
      { type: 'answer', ranking: [{ path: 'lib/tax.py' }], entities: [{ id: 'lib/tax.py:rate' }] },
      { type: 'end', status: 'answered' },
    ]);
    expect(run.cost.toolCalls).toBe(3);
  });

  it("gives the graph as data, and does not hold a script's commands to a model's length", async () => {
    const found: unknown[] = [];
    const explorer = defined({
      async explore({ graph, sh }) {
        found.push(
          (await graph.entities('lib/tax.py')).map(({ id }) => id),
          await graph.edges('lib/tax.py'),
          await sh(`echo ${'a'.repeat(300)}`),
        );
        return ['lib/tax.py'];
      },
    });
    const { events } = await scriptedRun({ explorer });
    const imported = expect.objectContaining({ from: 'lib/cart.py', kind: 'import' });
    expect(found).toEqual([
      ['lib/tax.py', 'lib/tax.py:rate'],
      expect.arrayContaining([imported]),
      'a'.repeat(300),
    ]);
    expect(eventsOf(events, 'lookup')).toMatchObject([{ what: 'entities', count: 2 }, { what: 'edges' }]);
  });

  it('gives a long file whole, keeps its start in the trace, and reads no secret', async () => {
    const files = { 'long.txt': 'line\n'.repeat(5000), '.env': 'KEY=hunter2' };
    const texts: unknown[] = [];
    const explorer = defined({
      async explore({ read, sh }) {
        texts.push(
          await read('long.txt'),
          await read('.env'),
          await read('gone.txt'),
          await sh('cat long.txt', 50),
        );
        return ['long.txt', 'gone.txt'];
      },
    });
    const { events, ranking } = await scriptedRun({ explorer, files });
    const outputs = eventsOf(events, 'tool').map(({ output }) => output);
    expect(texts).toEqual([files['long.txt'], undefined, undefined, outputs[3]]);
    expect(outputs[0]).toMatch(/^(line\n){59}line…$/);
    expect(ranking).toEqual([{ path: 'long.txt' }, { path: 'gone.txt', missing: true }]);
  });

  it("holds a model to a schema, with the run's seed, and counts its tokens", async () => {
    const explorer = defined({
      models: ['main'],
      async explore({ model, issue }) {
        const chat = await model.chat({ system: 'Pick.', user: issue });
        const schema = z.object({ file: z.enum(['lib/tax.py', 'lib/cart.py']) });
        expect(await chat.ask(schema)).toBeUndefined();
        await chat.tell('Again.');
        return [(await chat.ask(schema))!.file];
      },
    });
    const run = await scriptedRun({
      explorer,
      settings: { seed: 7 },
      replies: ['Hm.', '{"file":"lib/tax.py"}'],
    });
    expect(run).toMatchObject({ ranking: [{ path: 'lib/tax.py' }], cost: { steps: 2, inputTokens: 200 } });
    expect(run.requests.map(({ seed }) => seed)).toEqual([7, 8]);
    expect(run.requests[1].format?.grammar).toContain('lib/cart.py');
    expect(run.requests[1].messages.at(-1)).toEqual({ role: 'user', content: 'Again.' });
  });

  it('stops an explorer that never looks at its signal', async () => {
    const stop = new AbortController();
    const explorer = defined({
      async explore({ files }) {
        for (;;) await files();
      },
    });
    expect((await scriptedRun({ explorer, signal: stop.signal, onEvent: () => stop.abort() })).status).toBe(
      'cancelled',
    );
  });

  it.each([
    ['invalid', async () => []],
    ['crashed', () => Promise.reject(new TypeError('Oops'))],
  ])('ends a run as %s', async (status, explore) => {
    expect((await scriptedRun({ explorer: defined({ explore }) })).status).toBe(status);
  });
});

describe('a definition', () => {
  const config = z.object({ maxFiles: z.int().min(1).default(2), reversed: z.boolean().default(false) });
  const explore = async ({ files }, { maxFiles }) => (await files()).slice(0, maxFiles);
  const methodOf = async (version: number, settings?: object) =>
    methodOfRun((await scriptedRun({ explorer: defined({ version, config, explore }), settings })).spec, 0);

  it('has a fingerprint that follows its version and its settings, but not how they were written', async () => {
    const methods = [
      methodOf(1),
      methodOf(1, { maxFiles: 2, steps: 3 }),
      methodOf(1, { maxFiles: 1 }),
      methodOf(2),
    ];
    const [usual, ...others] = (await Promise.all(methods)).map(fingerprintOf);
    expect(others.map((other) => other === usual)).toEqual([true, false, false]);
  });

  it('is named by all of its settings where this version does not have it', async () => {
    expect(nameOf(await methodOf(1))).toBe('mine · max files 2 · no reversed');
  });

  it('refuses a setting with no default, of an unknown type, or out of range', async () => {
    expect(() => defined({ config: z.object({ depth: z.int() }), explore })).toThrow(
      '"depth" of mine needs a default',
    );
    const nested = defined({ config: z.object({ pairs: z.array(z.int()).default([]) }), explore });
    expect(() => fieldsOf(nested)).toThrow('"pairs" must be a number');
    await expect(methodOf(1, { maxFiles: 0 })).rejects.toThrow('at maxFiles');
  });

  it('has a name of its own among the built-in ones', () => {
    expect(new Set(EXPLORERS.map(({ name }) => name)).size).toBe(EXPLORERS.length);
  });
});
