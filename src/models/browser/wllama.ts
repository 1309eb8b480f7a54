import compatCode from '@wllama/wllama-compat/wasm/wllama.js?url';
import compatWasm from '@wllama/wllama-compat/wasm/wllama.wasm?url';
import { CacheManager, Wllama } from '@wllama/wllama';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { messageOf } from '../../text/errors.ts';
import { ChatReply, meansContextFull } from '../chat-reply.ts';
import { brokenModel, failure } from '../failure.ts';
import { GGUF_MAGIC } from '../gguf.ts';
import { ContextFullError, type Model } from '../model.ts';

/** More threads than cores that can run them collapse the speed, and half the count may be hyperthreads. */
const THREADS = Math.min(8, Math.max(1, Math.floor(navigator.hardwareConcurrency / 2)));

/** An abort is noticed only between batches, and on a CPU larger ones are no faster. */
const BATCH_TOKENS = 64;

/** Weights reach wllama as a blob. Its own storage is unused, and would throw on a page served over HTTP. */
const NO_STORAGE = new CacheManager([
  {
    isSupported: () => true,
    read: () => Promise.resolve(null),
    write: () => Promise.resolve(),
    getSize: () => Promise.resolve(-1),
    list: () => Promise.resolve([]),
    delete: () => Promise.resolve(),
  },
]);

/** Runs a GGUF file, whole or in parts, on the CPU with llama.cpp. */
export async function loadWllama(name: string, parts: Blob[], contextTokens: number): Promise<Model> {
  for (const part of parts)
    if ((await part.slice(0, 4).text()) !== GGUF_MAGIC) throw brokenModel('it is not a GGUF file');

  const complaints: string[] = [];
  const ignore = () => undefined;
  const error = (line: unknown) => complaints.push(messageOf(line).trim());
  const logger = { debug: ignore, log: ignore, warn: ignore, error };
  const wllama = new Wllama({ default: wasm }, { cacheManager: NO_STORAGE, logger });
  // Without this, browsers that lack JSPI or 64-bit memory would fetch their build from a CDN.
  wllama.setCompat({ worker: compatCode, wasm: compatWasm });

  try {
    await wllama.loadModel(parts, {
      n_ctx: contextTokens,
      n_batch: BATCH_TOKENS,
      n_threads: THREADS,
      n_gpu_layers: 0,
      n_parallel: 1,
      default_template_kwargs: { enable_thinking: false },
    });
    // A model that llama.cpp refuses is not an error to wllama.
    if (!wllama.getLoadedContextInfo().n_vocab) throw new Error('llama.cpp could not load it');
  } catch (error) {
    throw explainLoadFailure(complaints[0] ?? messageOf(error));
  }

  const { n_ctx, n_ctx_train } = wllama.getLoadedContextInfo();
  return {
    spec: { engine: 'wllama', name, contextTokens: Math.min(n_ctx, n_ctx_train) },

    async generate({ messages, format, maxTokens, temperature, seed }, { onText, signal } = {}) {
      const reply = new ChatReply(onText);
      const request = {
        messages: [...messages],
        grammar: format?.grammar,
        max_tokens: maxTokens,
        temperature,
        seed,
        stream_options: { include_usage: true },
        abortSignal: signal,
      };
      try {
        await wllama.createChatCompletion({ ...request, stream: true, onData: (chunk) => reply.add(chunk) });
      } catch (error) {
        signal?.throwIfAborted();
        throw explainFailure(error);
      }
      return reply.toReply();
    },
  };
}

function explainLoadFailure(detail: string): Error {
  if (/alloc|memory/i.test(detail)) {
    return failure('EngineLost', `The model does not fit in the memory that a tab may use (${detail}).`);
  }
  if (/wasm|WebAssembly|fetch/i.test(detail)) return new Error(`The CPU engine could not start (${detail}).`);
  return brokenModel(detail);
}

function explainFailure(error: unknown): Error {
  const detail = messageOf(error);
  if (meansContextFull(detail)) return new ContextFullError(detail);
  // A crash is a RuntimeError, and each call after it a bare string.
  if (error instanceof Error && error.name !== 'RuntimeError')
    return new Error(`The CPU engine failed: ${detail}`);
  return failure('EngineLost', `The CPU engine crashed, most often for lack of memory (${detail}).`);
}
