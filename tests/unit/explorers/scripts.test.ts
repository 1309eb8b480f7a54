import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { methodOfRun, nameOf } from '../../../src/experiments/method.ts';
import { explorerNamed } from '../../../src/explorers/index.ts';
import { SnapshotLookups } from '../../../src/explorers/snapshot-lookups.ts';
import { CachedEncoder } from '../../../src/models/encoder/cached-encoder.ts';
import { replay } from '../../../src/share/run/replay.ts';
import { shareRun } from '../../../src/share/run/shared-run.ts';
import { eventsOf } from '../../../src/trace/events.ts';
import { newTrace } from '../../../src/trace/trace.ts';
import { LEVY_ISSUE, LEVY_SHOP, scriptedEngine } from '../../support/encoder.ts';
import { MemoryStore, testGraphHost } from '../../support/indexed-graph.ts';
import { scriptedRun, SHOP } from '../../support/scripted-run.ts';
import { BAD_SCRIPTS, SCRIPTS, templateCode } from '../../support/scripts.ts';
import { snapshotOf } from '../../support/snapshots.ts';

type Given = Parameters<typeof scriptedRun>[0];

const runCode = (code: string, { settings, ...given }: Given = {}) =>
  scriptedRun({ explorer: 'script', settings: { code, ...settings }, ...given });
const runBody = (body: string, given?: Given) =>
  runCode(`export default async (context) => {\n${body}\n};`, given);
const pathsOf = ({ ranking }) => ranking.map(({ path }) => path);
const notesOf = ({ events }) => eventsOf(events, 'note').map(({ text }) => text);

describe('the sandbox', () => {
  it.each(Object.entries(BAD_SCRIPTS))('explains a script that %s', async (_, [code, status, message]) => {
    const run = await runCode(code, { settings: { timeLimit: 1 } });
    expect(run).toMatchObject({ status, message: expect.stringMatching(message) });
    expect(pathsOf(await runBody(`return ['lib/tax.py'];`))).toEqual(['lib/tax.py']);
  });

  it('has the language, a console and the context, and nothing else', async () => {
    const run = await runBody(`
      const outer = context.read.constructor('return globalThis')();
      console.log(Object.getOwnPropertyNames(outer).filter((name) => /^[a-z]/.test(name)).sort().join());
      console.log(Object.keys(context).sort().join());`);
    expect(notesOf(run)).toEqual([
      'console,decodeURI,decodeURIComponent,encodeURI,encodeURIComponent,escape,eval,globalThis,isFinite,isNaN,parseFloat,parseInt,undefined,unescape',
      'bm25,embed,files,graph,history,issue,model,note,read,scout,sh',
    ]);
  });

  it('keeps nothing from one run for the next, and draws the same random numbers', async () => {
    const body = `console.log(globalThis.left); globalThis.left = 1; console.log(Math.random(), Math.random());`;
    const [first, second] = [notesOf(await runBody(body)), notesOf(await runBody(body))];
    expect(second).toEqual(first);
    expect(first[0]).toBe('undefined');
    expect(notesOf(await runBody(body, { issue: 'Another' }))[1]).not.toBe(first[1]);
  });

  it('stops at once when it is cancelled', async () => {
    const cancelled = new AbortController();
    const run = await runBody(`await context.note('go'); for (;;) {}`, {
      settings: { timeLimit: 3600 },
      signal: cancelled.signal,
      onEvent: ({ type }) => type === 'note' && setTimeout(() => cancelled.abort(), 50),
    });
    expect(run.status).toBe('cancelled');
  });

  it('cannot read a secret file', async () => {
    const body = `console.log(await context.read('.env'), await context.graph.sources(['.env']));`;
    expect(notesOf(await runBody(body, { files: { ...SHOP, '.env': 'KEY=1' } }))).toEqual(['undefined [""]']);
  });

  it('counts the calls on a model, and on the context', async () => {
    const asking = `const chat = await context.model.chat({ system: '', user: '' });
      for (;;) await chat.ask({ type: 'boolean' });`;
    const run = await runBody(asking, { replies: Array(9).fill('true'), settings: { modelCalls: 2 } });
    expect(run).toMatchObject({ status: 'budget', message: 'It asked the model more than 2 times.' });
    expect(run.requests).toHaveLength(2);
    expect((await runBody(`for (;;) await context.note('');`)).message).toMatch(/more than 8,000 calls/);
  });

  it('fails the run when the model does, even if the script would catch that', async () => {
    const body = `const chat = await context.model.chat({ system: '', user: '' });
      try { await chat.ask({ type: 'boolean' }); } catch {}
      return ['lib/tax.py'];`;
    expect((await runBody(body, { replies: [new Error('Lost.')] })).status).toBe('failed');
  });

  it('tells a script of a schema that no model can be held to', async () => {
    const body = `await (await context.model.chat({ system: '', user: '' })).ask({ type: 'array' });`;
    expect((await runBody(body)).message).toMatch(/^Line 2: chat.ask\(\): "schema.items" is wrong/);
  });
});

describe('a script', () => {
  it('may be TypeScript, and its errors keep their lines', async () => {
    const code = `import type { Context } from 'dowser';
interface Place {
  path: string;
}
export default async function explore({ files }: Context): Promise<Place[]> {
  const [path] = (await files()) as string[];
  throw new RangeError(path!);
}`;
    expect((await runCode(code)).message).toBe('Line 7: RangeError: README.md');
  });

  it('has its calls done in the order that it made them, and keeps what it logged before an error', async () => {
    const run = await runBody(`await Promise.all(['lib/tax.py', 'nothing', 'lib/cart.py'].map(context.read));
      console.log('größe 🙂', new Map([[1, 2]])); throw new Error('Oh.');`);
    expect(eventsOf(run.events, 'tool').map(({ read }) => read)).toEqual([
      ['lib/tax.py'],
      [],
      ['lib/cart.py'],
    ]);
    expect(notesOf(run)).toEqual(['größe 🙂 [[1,2]]']);
    expect(run.message).toBe('Line 3: Oh.');
  });

  it('may name functions, and files that do not exist', async () => {
    const run = await runBody(`return ['lib/tax.py:rate', { path: 'lib/cart.py', score: 2 }, 'gone.py'];`);
    expect(run.ranking).toEqual([
      { path: 'lib/tax.py' },
      { path: 'lib/cart.py', score: 2 },
      { path: 'gone.py', missing: true },
    ]);
    expect(run.entities).toEqual([{ id: 'lib/tax.py:rate' }]);
  });

  it.each([
    ['await model.chat(prompt)', ['main']],
    ['context.embed([issue])', ['encoder']],
    [`// model.chat(\nconst model = 'embed(';`, []],
    ['function embed(text) {}\nembed(issue);', []],
  ])('with %j needs the models %j', (code, models) => {
    expect(explorerNamed('script', { code }).models).toEqual(models);
  });

  it('is named by its code, unless it was saved', async () => {
    const names = [];
    for (const settings of [{}, { timeLimit: 5 }, { savedAs: 'mine' }])
      names.push(nameOf(methodOfRun((await runBody('', { settings })).spec, 0)));
    expect(names).toEqual([expect.stringMatching(/^script · \w{6}$/), `${names[0]} · time limit 5`, 'mine']);
  });

  it('can be either stage of a cascade', async () => {
    const code = `export default async ({ issue }) => (issue.includes('VAT') ? ['lib/cart.py'] : []);`;
    const run = (cascade, issue) =>
      scriptedRun({
        explorer: 'cascade',
        issue,
        settings: { cascade: { triggers: ['empty'], ...cascade }, code },
      });
    expect(pathsOf(await run({ cheap: 'script', strong: 'scout' }, 'VAT'))).toEqual(['lib/cart.py']);
    expect(pathsOf(await run({ cheap: 'script', strong: 'scout' }, 'country'))).toEqual(['lib/tax.py']);
    expect(pathsOf(await run({ cheap: 'bm25', strong: 'script' }, 'QVATQ'))).toEqual(['lib/cart.py']);
  });

  it('from a link is replayed only when the reader asks', async () => {
    const { spec, events } = await runCode(templateCode('fuse-rankings'));
    const shared = shareRun({ ...newTrace(spec, { runtime: '', cores: 1 }), events });
    const workspace = { lookups: new SnapshotLookups(snapshotOf(SHOP), testGraphHost()), scripts: SCRIPTS };
    const stage = { issue: spec.task.issue, workspace };
    expect(await replay(shared, stage)).toMatchObject({ verdict: 'unchecked', isReplayed: false });
    expect(await replay(shared, { ...stage, runsCode: true })).toMatchObject({ verdict: 'matches' });
  });
});

describe('the templates', () => {
  const TESTS: Record<string, (code: string) => Promise<void>> = {
    'count-words': async (code) => {
      const run = await runCode(code, { issue: 'The total of the items' });
      expect(run.ranking).toMatchObject([{ path: 'lib/cart.py', score: 2 }, { score: 0 }]);
    },
    'your-own-bm25': async (code) => {
      expect(pathsOf(await runCode(code, { issue: 'The rate of a country' }))[0]).toBe('lib/tax.py');
    },
    'fuse-rankings': async (code) => {
      const run = await runCode(code, { issue: 'country' });
      expect(run.ranking[0]).toEqual({ path: 'lib/tax.py', score: 1.5 / 4 });
    },
    'follow-the-stack': async (code) => {
      const files = {
        ...SHOP,
        'lib/cart.py': 'from tax import rate\n\ndef total(items):\n    return rate(1)\n',
      };
      const run = await runCode(code, { files, issue: 'Oops\n  File "/app/lib/cart.py", line 4, in total' });
      expect(run.entities.map(({ id }) => id)).toEqual(['lib/cart.py:total', 'lib/tax.py:rate']);
    },
    'use-history': async (code) => {
      const history = Array.from({ length: 300 }, (_, time) => ({
        time,
        message: 'Fix it',
        paths: ['b.py'],
      }));
      const files = { 'a.py': 'rate = 1\n', 'b.py': 'rate = 1\n' };
      const lookups = new SnapshotLookups(snapshotOf(files).withHistory(history), testGraphHost());
      const settings = { ignore: ['history'] };
      expect(pathsOf(await runCode(code, { files, settings }))).toEqual(['a.py', 'b.py']);
      expect(pathsOf(await runCode(code, { files, settings, lookups }))).toEqual(['b.py', 'a.py']);
    },
    embeddings: async (code) => {
      const engine = scriptedEngine();
      const encoder = new CachedEncoder(engine, new MemoryStore());
      const run = await runCode(code, { encoder, files: LEVY_SHOP, issue: LEVY_ISSUE });
      expect(run.status).toBe('answered');
      expect(eventsOf(run.events, 'embedding')[0].count).toBe(run.entities.length + 1);
    },
    'two-stages': async (code) => {
      const files = Object.fromEntries([...'abcde'].map((name) => [`${name}.py`, 'rate = 1\n']));
      expect(pathsOf(await runCode(code, { files, replies: ['{"file":"c.py"}'] }))[0]).toBe('c.py');
      expect((await runCode(code, { issue: 'lib/tax.py has the wrong rate' })).requests).toEqual([]);
    },
    'agent-with-a-tool': async (code) => {
      const replies = ['outline', 'answer'].map((action) =>
        JSON.stringify({ thought: '', action, file: 'lib/cart.py' }),
      );
      const run = await runCode(code, { replies });
      expect(run.requests[1].messages.at(-1).content).toBe('lib/cart.py defines: total');
      expect(pathsOf(run)[0]).toBe('lib/cart.py');
    },
  };

  it.each(readdirSync('examples/templates'))('%s does what it says', (file) => {
    const name = file.replace('.js', '');
    return TESTS[name](templateCode(name));
  });
});
