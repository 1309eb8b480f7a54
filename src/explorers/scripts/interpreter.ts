import variant from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { transform } from 'sucrase';
import * as z from 'zod';
import { messageOf } from '../../text/errors.ts';
import { MAX_LINE_LENGTH } from './guest.ts';
import prelude from './prelude.ts?raw';

export const MEMORY_MB = 256;
const PAGES_PER_MB = 16;
/** Small enough that QuickJS notices an endless recursion before the thread's own stack is full. */
const STACK_BYTES = 256 * 1024;
const FILE_NAME = 'script';

const ONLY_THE_CONTEXT = 'A script has its context and nothing else: no network, storage, timers or modules.';
const OUTSIDE =
  /^'?(fetch|XMLHttpRequest|WebSocket|EventSource|navigator|(local|session)Storage|indexedDB|caches|document|window|self|location|Worker|importScripts|postMessage|set(Timeout|Interval)|require|process|Deno|Bun)'? is not defined/;

/** What the prelude says of an exception. */
const thrownSchema = z.object({ name: z.string(), message: z.string(), stack: z.string().default('') });

/** Sucrase only takes the types out, so each line keeps its number. */
function withoutTypes(code: string): string {
  return transform(code, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/**
 * Runs scripts in QuickJS, a JavaScript engine that is compiled to WebAssembly. It has the language and nothing
 * of the host's, and each script gets a new one with a memory of its own.
 */
export class Interpreter {
  #engine: Promise<WebAssembly.Module> | undefined;
  #script: Script | undefined;

  constructor(private readonly loadEngine: () => Promise<BufferSource>) {}

  async warmUp(): Promise<void> {
    if (!this.#engine) await this.load('');
  }

  async load(code: string): Promise<void> {
    const wasmModule = await (this.#engine ??= this.loadEngine().then((bytes) => WebAssembly.compile(bytes)));
    const wasmMemory = new FixedMemory();
    const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule, wasmMemory }));
    this.#script = new Script(quickJs.newContext(), wasmMemory, code);
  }

  send(line: string, msLeft: number): string {
    if (!this.#script) throw new Error('No script is loaded.');
    return this.#script.send(line, msLeft);
  }
}

/** QuickJS cannot count its own bytes in WebAssembly, so the limit is the size of its memory. */
class FixedMemory extends WebAssembly.Memory {
  isFull = false;

  constructor() {
    super({ initial: MEMORY_MB * PAGES_PER_MB, maximum: MEMORY_MB * PAGES_PER_MB });
  }

  override grow(pages: number): number {
    this.isFull = true;
    return super.grow(pages);
  }
}

const PRELUDE = withoutTypes(prelude);

/** One script, from its first line to its answer. No handle is freed, since the whole memory is dropped. */
class Script {
  readonly #prelude: QuickJSHandle;
  #hasStarted = false;
  #deadline = Infinity;

  constructor(
    private readonly vm: QuickJSContext,
    private readonly memory: FixedMemory,
    private readonly code: string,
  ) {
    vm.runtime.setMaxStackSize(STACK_BYTES);
    vm.runtime.setInterruptHandler(() => memory.isFull || this.#isLate);
    vm.runtime.setModuleLoader((name) => ({
      error: new Error(`It cannot import ${JSON.stringify(name)}. ${ONLY_THE_CONTEXT}`),
    }));
    this.#prelude = vm.unwrapResult(vm.evalCode(PRELUDE, 'prelude', { type: 'module' }));
  }

  get #isLate(): boolean {
    return performance.now() > this.#deadline;
  }

  send(line: string, msLeft: number): string {
    this.#deadline = performance.now() + msLeft;
    try {
      const reply = this.#step(line);
      if (this.memory.isFull || this.#isLate || reply.startsWith('{"thrown":'))
        return this.#failure((JSON.parse(reply) as { thrown?: unknown }).thrown);
      if (reply.length <= MAX_LINE_LENGTH) return reply;
      return JSON.stringify({ error: 'It passed over 20 MB in one call, or in its answer.' });
    } catch (error) {
      return this.#failure(error instanceof Error && error.cause ? error.cause : error);
    }
  }

  #step(line: string): string {
    const { vm } = this;
    const call = (name: string, ...args: QuickJSHandle[]) =>
      vm.unwrapResult(vm.callMethod(this.#prelude, name, args));
    vm.newString(line).consume((text) => call('receive', text));
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      call('run', vm.unwrapResult(vm.evalCode(withoutTypes(this.code), FILE_NAME, { type: 'module' })));
    }
    vm.unwrapResult(vm.runtime.executePendingJobs());
    return call('nextLine').consume((text) => vm.getString(text));
  }

  #failure(thrown: unknown): string {
    const { name, message, stack } = thrownSchema.safeParse(thrown).data ?? {
      name: 'Error',
      message: messageOf(thrown ?? 'It threw nothing.'),
      stack: '',
    };
    // QuickJS has the line in its stack, and Sucrase at the end of its message.
    const [, said = message, syntaxLine] =
      /^(.*) \((\d+):\d+\)$/s.exec(name === 'SyntaxError' ? message : '') ?? [];
    const line = syntaxLine ?? new RegExp(String.raw`\b${FILE_NAME}:(\d+)`).exec(stack)?.[1];
    const place = line ? `Line ${line}: ` : '';
    if (this.#isLate && !this.memory.isFull) return JSON.stringify({ error: place, status: 'timeout' });
    return JSON.stringify({ error: place + this.#explained(name, said) });
  }

  #explained(name: string, message: string): string {
    if (this.memory.isFull || /^(out of memory|string too long)$/.test(message))
      return `It used more than its ${MEMORY_MB} MB of memory.`;
    if (/stack overflow|call stack|too much recursion/.test(message))
      return 'Its calls went too deep. Does a function call itself without end?';
    if (OUTSIDE.test(message)) return `${message}. ${ONLY_THE_CONTEXT}`;
    return name === 'Error' ? message : `${name}: ${message}`;
  }
}
