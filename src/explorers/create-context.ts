import * as z from 'zod';
import { cutOutput } from '../shell/cut-output.ts';
import { untilAborted } from '../shell/until-aborted.ts';
import { RUNNERS_UP, type EventOf, type RunEvent } from '../trace/events.ts';
import type { RunSpec } from '../trace/spec.ts';
import { MAX_OUTPUT_BYTES } from './budget.ts';
import { Chat } from './chat.ts';
import type { Context, Models } from './context.ts';
import { clip } from './cut-issue.ts';
import { OutsideError } from './endings.ts';
import { callTool, type ToolCall } from './tools/call-tool.ts';
import { toolNamed } from './tools/index.ts';
import type { OnProgress, Workspace } from './workspace.ts';

const MAX_NOTE_LENGTH = 2000;
const MAX_NOTED_PATHS = 200;
/** A script may read every file, and the snapshot has the rest of each. */
const KEPT_OF_A_READ = 300;
/** A model's commands are held to a length, and a script's are not. */
const anyCommand = z.object({ command: z.string() });

/** What a tab or a terminal brings to a run. */
export interface RunHost {
  spec: RunSpec;
  issue: string;
  workspace: Workspace;
  models?: Models;
  /** The run goes as if the snapshot had no git history. */
  withoutHistory?: boolean;
  signal: AbortSignal;
  /** Resolves once the event is saved. */
  emit: (event: RunEvent) => Promise<void>;
  /** The reply being written, piece by piece. For display only. */
  onText?: (piece: string) => void;
  /** How far the graph has been built. For display only. */
  onProgress?: OnProgress;
}

/** What the trace says of a lookup, beside how much it found. */
interface LookupNotes<Found> {
  query?: string;
  commitsIn?: (found: Found) => number;
  pathsIn?: (found: Found) => string[];
}

const pathsOfFiles = ({ files }: { files: { path: string }[] }) => files.map(({ path }) => path);

export function createContext(host: RunHost, elapsedMs: () => number): Context {
  const { spec, issue, workspace, models = {}, withoutHistory, signal, emit } = host;
  const { lookups } = workspace;

  /** Gives the whole output. The trace keeps only the start of one that was not cut for a model. */
  async function call(toolCall: ToolCall, maxBytes = Infinity, stop?: AbortSignal): Promise<EventOf<'tool'>> {
    signal.throwIfAborted();
    const context = { workspace, signal, maxBytes };
    const event = await (stop ? callUntilStopped(toolCall, context, stop) : callTool(toolCall, context));
    await emit(maxBytes < Infinity ? event : { ...event, output: cutOutput(event.output, MAX_OUTPUT_BYTES) });
    return event;
  }

  const tool =
    (name: string, tool = toolNamed(name)) =>
    async (input: ToolCall['input'], maxBytes?: number) =>
      (await call({ name, tool, input }, maxBytes)).output;

  async function lookUp<Found extends unknown[] | { files: unknown[] }>(
    what: EventOf<'lookup'>['what'],
    find: () => Found | Promise<Found>,
    { query, commitsIn, pathsIn }: LookupNotes<Found> = {},
  ): Promise<Found> {
    signal.throwIfAborted();
    const found = await find();
    const { length: count } = Array.isArray(found) ? found : found.files;
    const commits = commitsIn?.(found) || undefined;
    const named = [...new Set(pathsIn?.(found))];
    const paths = named.length > 0 && named.length <= MAX_NOTED_PATHS ? named : undefined;
    await emit({ type: 'lookup', what, query: query && clip(query, MAX_NOTE_LENGTH), count, paths, commits });
    return found;
  }

  return {
    issue,
    spec,
    signal,
    elapsedMs,
    call,
    record: emit,
    note: (text) => emit({ type: 'note', text: clip(text, MAX_NOTE_LENGTH) }),

    files: () => lookUp('files', () => lookups.paths()),

    async read(path) {
      signal.throwIfAborted();
      const started = performance.now();
      const text = await lookups.text(path);
      const result =
        text === undefined
          ? { output: `There is no text file ${clip(path, MAX_NOTE_LENGTH)}.`, failed: true, read: [] }
          : { output: clip(text, KEPT_OF_A_READ), failed: false, read: [path] };
      await emit({
        type: 'tool',
        tool: 'read',
        input: { path },
        ...result,
        seen: [],
        ms: performance.now() - started,
      });
      return text;
    },

    sh: (command, maxBytes) =>
      tool('shell', { ...toolNamed('shell'), input: anyCommand })({ command }, maxBytes),

    graph: {
      search: tool('SearchEntity'),
      traverse: tool('TraverseGraph'),
      retrieve: tool('RetrieveEntity'),
      entities: (path) => lookUp('entities', () => lookups.entities(path), { query: path }),
      edges: (id) => lookUp('edges', () => lookups.edges(id), { query: id }),
      sources: (ids) =>
        lookUp('sources', () => lookups.sources(ids), {
          pathsIn: (texts) => ids.filter((_, at) => texts[at]).map((id) => id.replace(/:[^/]*$/, '')),
        }),
    },

    bm25(query, limit = 10) {
      async function search() {
        const { hits, hint } = await lookups.search(query, limit + RUNNERS_UP);
        const files = hits.slice(0, limit).map(({ id, ...hit }) => ({ path: id, ...hit }));
        return { files, runnersUp: hits.slice(limit).map(({ id }) => id), hint };
      }
      return lookUp('bm25', search, { query: query === issue ? undefined : query, pathsIn: pathsOfFiles });
    },

    scout(functionCount) {
      const ignored = [...(spec.scout?.ignore ?? []), ...(withoutHistory ? ['history'] : [])];
      return lookUp('scout', () => lookups.scout(issue, ignored, functionCount, spec.scout), {
        pathsIn: pathsOfFiles,
        commitsIn: (found) => found.historyLength,
      });
    },

    history: () =>
      lookUp('history', async () => (withoutHistory ? [] : [...(await lookups.history())]), {
        commitsIn: (found) => found.length,
      }),

    async embed(texts) {
      if (!models.encoder) throw new OutsideError(`The ${spec.explorer} explorer needs an encoder.`);
      const started = performance.now();
      const { vectors, cached, tokens } = await models.encoder.embed(texts, { signal });
      await emit({ type: 'embedding', count: texts.length, cached, tokens, ms: performance.now() - started });
      return vectors;
    },

    model: {
      async chat(prompt, seed) {
        const { agent } = spec;
        if (!agent || !models.main) throw new OutsideError(`The ${spec.explorer} explorer needs a model.`);
        await emit({ type: 'prompt', ...prompt });
        return new Chat(prompt, models.main, { ...agent, seed: seed ?? agent.seed }, host);
      },
    },

    startScript: (code) => workspace.scripts.start(code),

    async nextMove() {
      if (!models.player) throw new OutsideError('This explorer needs a person.');
      const { line, action, ms } = await models.player.nextMove(signal);
      await emit({ type: 'reply', text: line, usage: {}, ms });
      return action;
    },

    async check(locations, { level, repair }) {
      const repo = repair ? { repo: spec.task.repo } : undefined;
      if (level === 'function') return lookups.checkLocations(locations, repo);
      return { ranking: await lookups.checkPaths(locations, repo) };
    },

    forCheapStage() {
      const agent = spec.cascade?.cheapAgent ?? spec.agent;
      const main = models.cheap ?? models.main;
      return createContext(
        { ...host, spec: { ...spec, agent }, models: { main, encoder: models.encoder } },
        elapsedMs,
      );
    },
  };
}

async function callUntilStopped(
  call: ToolCall,
  context: Parameters<typeof callTool>[1],
  stop: AbortSignal,
): Promise<EventOf<'tool'>> {
  const signal = AbortSignal.any([context.signal, stop]);
  const started = performance.now();
  try {
    return await untilAborted(callTool(call, { ...context, signal }), signal);
  } catch (error) {
    if (context.signal.aborted || !stop.aborted) throw error;
    const result = { output: '(stopped)', failed: true, seen: [], read: [] };
    return { type: 'tool', tool: call.name, input: call.input, ...result, ms: performance.now() - started };
  }
}
