// This file runs inside the sandbox, beside the script, and so can import nothing. It turns the script's calls
// into lines of JSON. Nothing here is trusted: whatever it writes is checked outside.

interface Waiting {
  line: string;
  settle: (reply: { result?: unknown; error?: string }) => void;
}

/** Calls go out one at a time, in the order that they were made, so that each run of a script has the same trace. */
const waiting: Waiting[] = [];
let issue: string | undefined;
let ending: string | undefined;

const { parse, stringify } = JSON;

function call(name: string, ...args: unknown[]): Promise<unknown> {
  // Made now, while the stack still has the script's line.
  const mistake = new Error();
  return new Promise((resolve, reject) => {
    waiting.push({
      line: stringify({ call: name, args }),
      settle({ result, error }) {
        if (error === undefined) resolve(result ?? undefined);
        else reject(Object.assign(mistake, { message: error }));
      },
    });
  });
}

type Calls = Record<string, (...args: unknown[]) => Promise<unknown>>;

function calls(prefix: string, names: string[], ...first: unknown[]): Calls {
  return Object.fromEntries(names.map((name) => [name, (...args) => call(prefix + name, ...first, ...args)]));
}

function note(...parts: unknown[]): Promise<unknown> {
  const isData = (part: unknown) => typeof part === 'object' && !(part instanceof Error);
  const asData = (_: string, value: unknown) =>
    value instanceof Map || value instanceof Set ? [...value] : value;
  return call('note', parts.map((part) => (isData(part) ? stringify(part, asData) : String(part))).join(' '));
}

const context = () => ({
  issue,
  ...calls('', ['files', 'read', 'sh', 'bm25', 'scout', 'history', 'embed']),
  graph: calls('graph.', ['search', 'traverse', 'retrieve', 'entities', 'edges', 'sources']),
  model: {
    chat: async (prompt: unknown) =>
      calls('chat.', ['ask', 'tell', 'show'], await call('model.chat', prompt)),
  },
  note,
});

/** The same numbers for the same issue, so that a run can be repeated. It is Park and Miller's generator. */
function randomFrom(text: string): () => number {
  const modulus = 2 ** 31 - 1;
  let state = 1;
  for (const character of text.slice(0, 1000)) state = (state * 31 + character.charCodeAt(0)) % modulus || 1;
  return () => (state = (state * 48271) % modulus) / modulus;
}

/** Takes the issue, and after that the reply to the oldest call. */
export function receive(line: string): void {
  const message = parse(line) as { issue: string } & Parameters<Waiting['settle']>[0];
  if (issue !== undefined) return waiting.shift()?.settle(message);
  issue = message.issue;
  Math.random = randomFrom(issue);
  const log = (...parts: unknown[]) => void note(...parts);
  Object.assign(globalThis, { console: { log, info: log, warn: log, error: log, debug: log } });
}

/** `module` is a promise if the script awaits at its top level. */
export async function run(module: unknown): Promise<void> {
  try {
    const { default: explore } = (await module) as { default?: (given: unknown) => unknown };
    if (typeof explore !== 'function')
      throw new Error(
        'The script must export a function: export default async function explore(context) { … }',
      );
    const returned = await explore(context());
    ending = stringify({ locations: (returned instanceof Set ? [...returned] : returned) ?? null });
  } catch (error) {
    const { name, message, stack } =
      error instanceof Error ? error : { name: 'Error', message: `It threw ${stringify(error)}.`, stack: '' };
    ending = stringify({ thrown: { name, message, stack } });
  }
}

/** Calls come before the ending, so that what the script logged before an error is in its trace. */
export function nextLine(): string {
  return (
    waiting[0]?.line ?? ending ?? stringify({ error: 'It waits for a promise that nothing will settle.' })
  );
}
