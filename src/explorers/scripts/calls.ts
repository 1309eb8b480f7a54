import * as z from 'zod';
import { messageOf } from '../../text/errors.ts';
import type { Chat } from '../chat.ts';
import type { Context } from '../context.ts';
import { toolNamed } from '../tools/index.ts';
import { replySchemaOf } from './reply-schema.ts';

/** A guest called something wrongly. It is told, and may go on. Any other error ends the run. */
export class MistakeError extends Error {}

const MAX_EMBEDDED = 5000;
const MAX_SOURCES = 20_000;

const text = z.string();
/** JSON has no `undefined`, so an argument that is skipped comes as `null`. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);
const count = optional(z.int().positive());

type Call = (args: unknown[]) => Promise<unknown>;

/** `parameters` are by name, in order, so that a mistake can name the one that is wrong. */
function call<Shape extends z.ZodRawShape>(
  parameters: Shape,
  run: (args: z.output<z.ZodObject<Shape>>) => Promise<unknown>,
): Call {
  const schema = z.object(parameters);
  return (args) => {
    const named = Object.keys(parameters).map((name, at) => [name, args[at]]);
    const parsed = schema.safeParse(Object.fromEntries(named));
    if (parsed.success) return run(parsed.data);
    const { path = [], message = '' } = parsed.error.issues[0] ?? {};
    throw new MistakeError(`"${z.core.toDotPath(path)}" is wrong. ${message}.`);
  };
}

/** The context as a guest has it: by name, with arguments that are checked, and results that JSON can hold. */
export function guestCalls(context: Context): (name: string, args: unknown[]) => Promise<unknown> {
  const { graph, spec } = context;
  const chats: Chat[] = [];
  const chat = z.int().transform((at, { issues }) => {
    if (!chats[at]) issues.push({ code: 'custom', input: at, message: 'There is no such chat' });
    return chats[at] as Chat;
  });

  /** The last output that the trace holds exactly. */
  let recorded: string | undefined;
  async function noted(output: Promise<string>, maxBytes?: number): Promise<string> {
    recorded = maxBytes === undefined ? undefined : await output;
    return output;
  }
  const graphTool = (name: 'search' | 'traverse' | 'retrieve', tool: string) =>
    call({ input: toolNamed(tool).input, maxBytes: count }, ({ input, maxBytes }) =>
      noted(graph[name](input as Parameters<typeof graph.search>[0], maxBytes), maxBytes),
    );

  const calls = new Map(
    Object.entries({
      files: call({}, context.files),
      read: call({ path: text }, ({ path }) => context.read(path)),
      sh: call({ command: text, maxBytes: count }, ({ command, maxBytes }) =>
        noted(context.sh(command, maxBytes), maxBytes),
      ),
      'graph.search': graphTool('search', 'SearchEntity'),
      'graph.traverse': graphTool('traverse', 'TraverseGraph'),
      'graph.retrieve': graphTool('retrieve', 'RetrieveEntity'),
      'graph.entities': call({ path: optional(text) }, ({ path }) => graph.entities(path)),
      'graph.edges': call({ id: optional(text) }, ({ id }) => graph.edges(id)),
      'graph.sources': call({ ids: z.array(text).max(MAX_SOURCES) }, ({ ids }) => graph.sources(ids)),
      bm25: call({ query: text, limit: count }, ({ query, limit }) => context.bm25(query, limit)),
      scout: call({ functionCount: count }, ({ functionCount }) => context.scout(functionCount)),
      history: call({}, context.history),
      note: call({ text }, ({ text }) => context.note(text)),

      embed: call({ texts: z.array(text).max(MAX_EMBEDDED) }, async ({ texts }) => {
        if (!spec.encoder) throw new MistakeError(`No encoder was loaded. ${howToGet('embed', '--encoder')}`);
        return (await context.embed(texts)).map((vector) => [...vector]);
      }),

      'model.chat': call({ prompt: z.object({ system: text, user: text }) }, async ({ prompt }) => {
        if (!spec.agent) throw new MistakeError(`No model was loaded. ${howToGet('model.chat', '--model')}`);
        return chats.push(await context.model.chat(prompt)) - 1;
      }),
      'chat.ask': call({ chat, schema: z.unknown() }, ({ chat, schema }) => chat.ask(checked(schema))),
      'chat.tell': call({ chat, text }, ({ chat, text }) => chat.tell(text)),
      'chat.show': call({ chat, output: text }, async ({ chat, output }) =>
        output === recorded ? chat.show(output) : chat.tell(output),
      ),
    }),
  );

  return async (name, args) => {
    const run = calls.get(name);
    if (!run)
      throw new MistakeError(`There is no call "${name}". There are ${[...calls.keys()].join(', ')}.`);
    try {
      return await run(args);
    } catch (error) {
      throw error instanceof MistakeError ? new MistakeError(`${name}(): ${error.message}`) : error;
    }
  };
}

function howToGet(name: string, flag: string): string {
  return `A script gets one if its code says "${name}(", and a program with ${flag}.`;
}

function checked(schema: unknown): z.ZodType {
  try {
    return replySchemaOf(schema);
  } catch (error) {
    throw new MistakeError(messageOf(error));
  }
}
