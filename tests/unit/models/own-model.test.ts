import { describe, expect, it, onTestFinished } from 'vitest';
import { joinParts } from '../../../src/models/gguf.ts';
import { readLibraryAddress, readModelAddress } from '../../../src/models/own/address.ts';
import { checkLibrary, lookUp } from '../../../src/models/own/look-up.ts';
import { serveOnLoopback } from '../../support/endpoint.ts';

const PAGE = 'https://huggingface.co/acme/tiny';
const FILE = { kind: 'gguf', url: `${PAGE}/resolve/main/q4/tiny.gguf`, query: '' };
const ROOT = { kind: 'repository', repository: 'acme/tiny', revision: 'main', folder: '' };
const { signal } = new AbortController();

describe('an address', () => {
  it.each([
    [`${PAGE}/blob/main/q4/tiny.gguf`, FILE],
    [` ${PAGE}/resolve/main/q4/tiny.gguf?download=true\n`, FILE],
    [`${PAGE}?show_file_info=q4%2Ftiny.gguf`, FILE],
    ['acme/tiny', ROOT],
    [`${PAGE}/discussions/3#reply`, ROOT],
    [`${PAGE}/blob/main/README.md`, ROOT],
    [`${PAGE}/resolve/main/mlc-chat-config.json`, ROOT],
    ['hf.co/acme/tiny:Q4_K_M', { ...ROOT, quantization: 'Q4_K_M' }],
    [`${PAGE}/tree/v2/q4`, { ...ROOT, revision: 'v2', folder: 'q4/' }],
    [
      'example.org/a-00002-of-00003.gguf?key=secret#top',
      { kind: 'gguf', url: 'https://example.org/a-00001-of-00003.gguf', query: '?key=secret' },
    ],
    ['localhost:8000/tune/mlc-chat-config.json', { kind: 'folder', url: 'http://localhost:8000/tune/' }],
  ])('%j is understood', (text, address) => {
    expect(readModelAddress(text)).toEqual(address);
  });

  it.each([
    ['/home/me/tiny.gguf', 'not a web address'],
    ['C:\\models\\tiny.gguf', 'not a web address'],
    ['~/models/tiny.gguf', 'not a web address'],
    ['tiny.gguf', 'not a web address'],
    ['file:///tiny.gguf', 'not a web address'],
    ['https://me:secret@example.org/tiny.gguf', 'name or password'],
    ['https://example.org/tune?key=secret', 'must end in .gguf'],
    ['https://huggingface.co/acme', "not a model's page"],
    ['https://huggingface.co/datasets/acme/bugs', "not a model's page"],
  ])('%j is refused', (text, message) => {
    expect(() => readModelAddress(text)).toThrow(message);
  });

  it("of a library's page leads to the file", () => {
    expect(readLibraryAddress('https://github.com/acme/libs/blob/main/a.wasm?raw=true')).toBe(
      'https://raw.githubusercontent.com/acme/libs/main/a.wasm',
    );
    expect(readLibraryAddress(`${PAGE}/blob/main/a.wasm`)).toBe(`${PAGE}/resolve/main/a.wasm`);
  });
});

describe('looking at a host', () => {
  const CONFIG = JSON.stringify({ tokenizer_files: ['tokenizer.json'], quantization: 'q4f16_1' });
  const FILES = {
    '/a-00001-of-00002.gguf': 'GGUF1',
    '/a-00002-of-00002.gguf': 'GGUF22',
    '/b-00001-of-00002.gguf': 'GGUF1',
    '/page.gguf': '<html>',
    '/tune/mlc-chat-config.json': CONFIG,
    '/tune/tensor-cache.json': '{"records":[{"nbytes":3},{"nbytes":4}]}',
    '/old/mlc-chat-config.json': CONFIG,
    '/site/mlc-chat-config.json': '<html>',
  };

  async function startHost() {
    const host = await serveOnLoopback(({ url = '' }, response) => {
      const [path] = url.split('?');
      if (path === '/huge.gguf') return void response.writeHead(200, { 'content-length': 5e9 }).write('GGUF');
      if (path === '/gated.gguf') return void response.writeHead(401).end();
      if (path === '/dropped.gguf') return void response.destroy();
      response.statusCode = path in FILES ? 200 : 404;
      response.end(FILES[path]);
    });
    onTestFinished(host.close);
    return { url: host.url, look: (path: string) => lookUp(readModelAddress(host.url + path), signal) };
  }

  it('finds every part of a split file, and an MLC folder', async () => {
    const { look } = await startHost();
    expect(await look('/a-00002-of-00002.gguf')).toMatchObject({ kind: 'gguf', name: 'a.gguf', bytes: 11 });
    expect(await look('/tune')).toMatchObject({ kind: 'mlc', name: 'tune', bytes: 7, needsF16: true });
  });

  it.each([
    ['/b-00001-of-00002.gguf?key=secret', /has no b-00002-of-00002.gguf there \(HTTP 404\)/],
    ['/page.gguf?key=secret', /page.gguf is not a GGUF file/],
    ['/huge.gguf?key=secret', /This model is 5.0 GB/],
    ['/gated.gguf?key=secret', /HTTP 401.*private or gated/],
    ['/dropped.gguf?key=secret', /Could not read from 127.*CORS/],
    ['/nothing', /not an MLC model's folder/],
    ['/old', /no tensor-cache.json/],
    ['/site', /cannot be read/],
  ])('explains %s, without its key', async (path, message) => {
    const said = await (await startHost()).look(path).then(JSON.stringify, String);
    expect(said).toMatch(message);
    expect(said).not.toContain('secret');
  });

  it('refuses a library that is not WebAssembly', async () => {
    await expect(checkLibrary(`${(await startHost()).url}/page.gguf`, signal)).rejects.toThrow(
      'not a model library',
    );
  });
});

it('joins the parts of a file from disk in order, and names one that is missing or foreign', () => {
  const [first, second] = [{ name: 'a-00001-of-00002.gguf' }, { name: 'a-00002-of-00002.gguf' }];
  expect(joinParts([second, first])).toEqual({ name: 'a.gguf', parts: [first, second] });
  expect(() => joinParts([second])).toThrow('a-00001-of-00002.gguf is missing');
  expect(() => joinParts([first, { name: 'b.gguf' }])).toThrow('not the parts of one model');
});
