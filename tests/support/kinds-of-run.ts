import * as z from 'zod';
import type { TraceLine } from '../../src/experiments/result-lines.ts';
import { defineExplorer } from '../../src/explorers/explorer.ts';
import { YOU } from '../../src/explorers/person/player.ts';
import { CachedEncoder } from '../../src/models/encoder/cached-encoder.ts';
import { newTrace } from '../../src/trace/trace.ts';
import { scriptedEngine } from './encoder.ts';
import { MemoryStore } from './indexed-graph.ts';
import { answer, ids, locations, shellCall, toolCall } from './replies.ts';
import { scriptedRun } from './scripted-run.ts';
import { templateCode } from './scripts.ts';

type Script = Parameters<typeof scriptedRun>[0];

const look = shellCall('cat lib/tax.py');
const search = toolCall('SearchEntity', { terms: ['rate'] });
const found = answer('lib/tax.py');
const located = locations('lib/tax.py:rate');

const reordered = JSON.stringify({ files: ['lib/cart.py'] });
const guidedReplies = [
  {
    thought: 'Look.',
    calls: [
      { tool: 'shell', command: 'cat lib/tax.py' },
      { tool: 'SearchEntity', terms: ['total'] },
    ],
  },
  { thought: 'Enough.', calls: [] },
  { thought: 'Done.', answer: [{ file: 'lib/tax.py', function: 'rate' }] },
].map((reply) => JSON.stringify(reply));
const cheapModel = { engine: 'endpoint', name: 'small', contextTokens: 8192 } as const;
const encoder = new CachedEncoder(scriptedEngine(), new MemoryStore());

const SCRIPTS: Record<string, Script> = {
  bm25: { explorer: 'bm25' },
  scout: { explorer: 'scout' },
  dense: { explorer: 'dense', encoder },
  hybrid: { explorer: 'hybrid', encoder },
  shell: { replies: [look, shellCall('cat nothing'), answer('./lib/tax.py', 'gone.py')] },
  graph: { explorer: 'graph', settings: { samples: 1 }, replies: [search, located] },
  agent: { explorer: 'agent', settings: { samples: 1 }, replies: [look, search, located] },
  samples: { explorer: 'graph', settings: { samples: 2 }, replies: [search, located, search, located] },
  rerank: { explorer: 'rerank', replies: [reordered] },
  weighed: {
    explorer: 'rerank',
    replies: [{ text: reordered, finish: 'stop', usage: {}, probabilities: [0.3, 0.7] }],
  },
  agentless: { explorer: 'agentless', replies: [ids('lib/tax.py'), ids('lib/tax.py:rate')] },
  guided: { explorer: 'guided', replies: guidedReplies },
  escalated: {
    explorer: 'cascade',
    settings: { cascade: { cheap: 'scout', strong: 'guided', threshold: 1 } },
    replies: guidedReplies,
  },
  unescalated: {
    explorer: 'cascade',
    settings: { cascade: { cheap: 'scout', strong: 'rerank', triggers: ['empty'] } },
  },
  twoModels: {
    explorer: 'cascade',
    cheapModel,
    settings: { cascade: { cheap: 'shell', strong: 'rerank' } },
    replies: [look, answer('gone.py'), reordered],
  },
  ownCode: {
    explorer: defineExplorer({
      name: 'mine',
      summary: '',
      models: ['main'],
      async explore({ issue, model, note, read }) {
        await note('Starting.');
        const chat = await model.chat({ system: 'Pick.', user: issue });
        chat.show((await read('lib/tax.py'))!);
        await chat.tell('Now pick.');
        return (await chat.ask(z.object({ files: z.array(z.string()) })))!.files;
      },
    }),
    replies: [reordered],
  },
  script: {
    explorer: 'script',
    settings: { code: templateCode('two-stages').replace('0.5', '1') },
    replies: ['{"file":"lib/cart.py"}'],
  },
  invalid: { replies: ['no', '', 'größe 🙂'] },
  budget: { settings: { strict: true, steps: 1 }, replies: [look] },
  failed: { replies: [look, new Error('The device was lost.')] },
  cancelled: { signal: AbortSignal.abort() },
  uncounted: { replies: [look, { text: found, finish: 'stop', usage: {} }] },
};

export async function traceOf(script: Script): Promise<TraceLine> {
  const { spec, events } = await scriptedRun(script);
  return { ...newTrace(spec, { runtime: 'test', cores: 1 }), events };
}

/** A trace of each explorer and of each way to end, by name. */
export async function kindsOfRun(): Promise<Record<string, TraceLine>> {
  const traces: Record<string, TraceLine> = {};
  for (const [name, script] of Object.entries(SCRIPTS)) traces[name] = await traceOf(script);
  const { shell } = traces;
  return {
    ...traces,
    repeated: { ...shell!, repeat: 2 },
    interrupted: { ...shell!, events: shell!.events.slice(0, -3) },
    unstarted: { ...shell!, events: [] },
    played: {
      ...shell!,
      spec: { ...shell!.spec, explorer: YOU, agent: undefined },
      events: shell!.events.filter(({ type }) => type !== 'prompt'),
    },
  };
}
