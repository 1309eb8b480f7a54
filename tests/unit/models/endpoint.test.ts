import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { connectEndpoint, endpointModel, type Patience } from '../../../src/models/endpoint.ts';
import type { ModelRequest } from '../../../src/models/model.ts';
import { outputFormat } from '../../../src/models/output-format.ts';
import {
  httpError,
  startEndpoint,
  type EndpointSettings,
  type ScriptedReply,
} from '../../support/endpoint.ts';

const KEY = 'sk-secret-123';
const BRISK: Patience = { backoffMs: [1, 1], maxWaitMs: 5000, stallMs: 20_000 };
const format = outputFormat(z.object({ ok: z.boolean() }));
const request: ModelRequest = {
  messages: [{ role: 'user', content: 'Hello' }],
  format,
  maxTokens: 50,
  temperature: 0.5,
  seed: 7,
};

async function scripted(replies: ScriptedReply[], settings?: EndpointSettings, patience = BRISK) {
  const server = await startEndpoint(replies, settings);
  onTestFinished(server.close);
  const model = endpointModel({ endpoint: server.url, name: 'scripted', apiKey: KEY }, patience);
  return { ...server, model };
}

describe('the address', () => {
  it.each([
    ['http://localhost:8080', 'http://localhost:8080/v1'],
    [' http://localhost:8080/v1/ ', 'http://localhost:8080/v1'],
    ['localhost:11434', 'http://localhost:11434/v1'],
    ['api.example.test/openai', 'https://api.example.test/openai/v1'],
    ['https://example.test/v1beta/openai/chat/completions?key=secret', 'https://example.test/v1beta/openai'],
  ])('%s is recorded as %s', (endpoint, recorded) => {
    expect(endpointModel({ endpoint, name: 'm', apiKey: KEY }).spec).toEqual({
      engine: 'endpoint',
      name: 'm',
      endpoint: recorded,
      contextTokens: 8192,
    });
  });

  it.each([
    [{ endpoint: 'not an address' }, /must be a web address/],
    [{ endpoint: 'ftp://example.test' }, /must be a web address/],
    [{ endpoint: 'https://me:secret@example.test' }, /must not hold a name or password/],
    [{ endpoint: 'localhost:1', apiKey: 'two\nlines' }, /cannot be sent/],
  ])('%o is refused', (options, message) => {
    expect(() => endpointModel({ name: 'm', ...options })).toThrow(message);
  });
});

describe('a reply', () => {
  it('is streamed, with its usage', async () => {
    const usage = { prompt_tokens: 30, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 12 } };
    const { model, requests } = await scripted([{ text: 'Grüße from 🐛 land', finish: 'length', usage }]);
    const pieces: string[] = [];

    expect(await model.generate(request, { onText: (piece) => pieces.push(piece) })).toStrictEqual({
      text: 'Grüße from 🐛 land',
      finish: 'length',
      usage: { inputTokens: 30, cachedTokens: 12, outputTokens: 5 },
    });
    expect(pieces).toEqual(['Grüße fr', 'om 🐛 lan', 'd']);
    expect(requests[0]).toMatchObject({
      authorization: `Bearer ${KEY}`,
      body: { model: 'scripted', messages: request.messages, max_tokens: 50, temperature: 0.5, seed: 7 },
    });
  });

  it('may be plain JSON, with no usage, from a server with no list of models', async () => {
    const body = { choices: [{ message: { content: 'data: whole' } }] };
    const { model } = await scripted([{ status: 200, body }], { models: null });
    expect(await model.generate(request)).toStrictEqual({ text: 'data: whole', finish: 'stop', usage: {} });
  });

  it('is aborted at once, which hangs up and leaves the model usable', async () => {
    const { model, requests } = await scripted([{ hang: true, text: 'so' }, 'again']);
    const stop = new AbortController();
    const reply = model.generate(request, { signal: stop.signal, onText: () => stop.abort('enough') });
    await expect(reply).rejects.toBe('enough');
    await requests[0]?.closed;
    expect((await model.generate(request)).text).toBe('again');
  });
});

describe('the format', () => {
  it('goes to llama.cpp as a grammar', async () => {
    const { model, requests } = await scripted(['a'], { owner: 'llamacpp' });
    await model.generate(request);
    expect(requests[0]?.body.grammar).toBe(format.grammar);
    expect(requests[0]?.body).not.toHaveProperty('response_format');
  });

  it('goes to others as a schema, and is weakened for as long as they refuse it', async () => {
    const refused = httpError(400, 'This response_format type is unavailable');
    const { model, requests } = await scripted([refused, refused, 'a', 'b']);
    await model.generate(request);
    await model.generate(request);
    expect(requests.map(({ body }) => body.response_format)).toEqual([
      { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema: format.jsonSchema } },
      { type: 'json_object' },
      undefined,
      undefined,
    ]);
  });

  it('is kept when other fields are refused', async () => {
    const { model, requests } = await scripted([
      httpError(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
      httpError(400, "'temperature' does not support 0.5"),
      { status: 422, body: { detail: [{ loc: ['body', 'seed'], msg: 'Extra inputs are not permitted' }] } },
      'a',
    ]);
    await model.generate(request);
    expect(
      Object.keys(requests[3]?.body ?? {})
        .sort()
        .join(' '),
    ).toBe('max_completion_tokens messages model response_format stream stream_options');
  });
});

describe('a fault', () => {
  it('is retried if it may pass', async () => {
    const { model } = await scripted([httpError(503, 'Loading'), { drop: true }, 'at last']);
    expect((await model.generate(request)).text).toBe('at last');
  });

  it('is retried no sooner than the server asks', async () => {
    const { model } = await scripted([httpError(429, 'Slow down', { 'retry-after': '0.3' }), 'a']);
    const start = performance.now();
    await model.generate(request);
    expect(performance.now() - start).toBeGreaterThan(290);
  });

  it('can be abandoned while waiting to retry', async () => {
    const { model, requests } = await scripted([httpError(429, 'Slow down', { 'retry-after': '4' }), 'a']);
    await expect(model.generate(request, { signal: AbortSignal.timeout(500) })).rejects.toThrow(/timeout/);
    expect(requests.length).toBeLessThan(2);
  });

  it.each<[string, ScriptedReply, RegExp, number]>([
    ['a rate limit', httpError(429, 'Slow down'), /limiting requests \(HTTP 429\).*Slow down/, 3],
    ['a long wait', httpError(429, 'Quota', { 'retry-after': '3600' }), /HTTP 429/, 1],
    ["a proxy's page", { status: 502, body: '<html>Bad gateway</html>' }, /failed \(HTTP 502\)\.$/, 3],
    ['an unknown model', httpError(404, 'No model x'), /Check the address and the name.*No model x/, 1],
    ['a bad request', httpError(400, 'Roles must alternate'), /HTTP 400.*Roles must alternate/, 1],
    ['a web page', { status: 200, body: '<html></html>' }, /not answer with a chat completion/, 1],
    ['other JSON', { status: 200, body: { hello: 1 } }, /not answer with a chat completion/, 1],
    ['an error event', { status: 200, body: 'data: {"error":"Out of memory"}\n\n' }, /Out of memory/, 3],
    ['a stream with no end', { status: 200, body: 'data: {"choices":[]}\n\n' }, /broke off/, 3],
    ['a reply that breaks off', { drop: true, text: 'half' }, /broke off/, 1],
  ])('is explained: %s', async (_, reply, message, attempts) => {
    const { model, requests } = await scripted(Array(5).fill(reply));
    await expect(model.generate(request)).rejects.toThrow(message);
    expect(requests).toHaveLength(attempts);
  });

  it.each([
    'request (8922 tokens) exceeds the available context size (2048 tokens)',
    "This model's maximum context length is 4096 tokens. Reduce max_completion_tokens.",
  ])('is a full context: %s', async (complaint) => {
    const { model } = await scripted([httpError(400, complaint)]);
    await expect(model.generate(request)).rejects.toMatchObject({ name: 'ContextFullError' });
  });

  it("never repeats a key in the address's query", async () => {
    const server = await startEndpoint([
      httpError(400, 'Route /v1/chat/completions?key=se%2Fcret (se/cret)'),
    ]);
    onTestFinished(server.close);
    const model = endpointModel({ endpoint: `${server.url}?key=se%2Fcret`, name: 'scripted' });
    await expect(model.generate(request)).rejects.toThrow('?key=[key] ([key])');
  });

  it('never repeats the key', async () => {
    const { model } = await scripted([], { apiKey: 'another' });
    await expect(model.generate(request)).rejects.toThrow(/HTTP 401.*Check the API key.*Bearer \[key\]$/);
  });

  it('names a server that is not running', async () => {
    const { model, close, url } = await scripted([]);
    await close();
    await expect(model.generate(request)).rejects.toThrow(`Could not reach ${url} (connect ECONNREFUSED`);
  });

  it('ends a reply that stalls', async () => {
    const { model } = await scripted([{ hang: true }], {}, { ...BRISK, stallMs: 300 });
    await expect(model.generate(request)).rejects.toThrow(/sent nothing for 300 ms/);
  });
});

describe('connecting', () => {
  it("takes the server's only model, and spends no tokens", async () => {
    const { url, requests } = await scripted([]);
    expect((await connectEndpoint({ endpoint: url, name: '' })).spec.name).toBe('scripted');
    expect(requests).toEqual([]);
  });

  it('asks for a name when there is a choice', async () => {
    const { url } = await scripted([], { models: ['a', 'b'] });
    await expect(connectEndpoint({ endpoint: url, name: '' })).rejects.toThrow(/It has a, b\./);
  });

  it('tries a name that is not listed', async () => {
    const { url } = await scripted([httpError(404, 'No model c')]);
    await expect(connectEndpoint({ endpoint: url, name: 'c' })).rejects.toThrow(/No model c/);
  });
});
