import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openPackFile } from '../../../src/cli/pack-file.ts';
import { hostedModel } from '../../../src/cli/site/hosted-files.ts';
import { sealSite } from '../../../src/cli/site/seal.ts';
import { SELECTION } from '../../../src/datasets/catalogue.ts';
import { catalogueFor } from '../../../src/models/catalogue.ts';
import { benchmarkRow, hubServing, parquetOf } from '../../support/benchmarks.ts';
import { GPU_MODEL, MODEL_FILES } from '../../support/class-files.ts';
import { dowser } from '../../support/cli.ts';
import { serveOnLoopback } from '../../support/endpoint.ts';
import { commitAll, folderOf, writeFiles } from '../../support/folders.ts';

const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1\n';

describe('sealing a site', () => {
  test('gives the same files the same version, and any change another', async () => {
    const files = {
      'index.html': '<meta name="dowser-version" content="" />',
      'service-worker.js': 'work();',
      'assets/a.js': 'a',
    };
    const folder = folderOf(files);
    const { version } = await sealSite(folder);
    expect((await sealSite(folder)).version).toBe(version);
    expect(readFileSync(join(folder, 'index.html'), 'utf8')).toContain(`content="${version}"`);

    for (const [path, text] of Object.entries(files)) {
      writeFiles(folder, { ...files, [path]: `${text} ` });
      expect((await sealSite(folder)).version, path).not.toBe(version);
    }
  });

  test('leaves no large file of the real build in the part that stores itself', () => {
    const { files }: Awaited<ReturnType<typeof sealSite>> = JSON.parse(
      readFileSync('dist/site/site-files.json', 'utf8'),
    );
    expect(new Set(files.map(({ part }) => part))).toEqual(
      new Set(['app', 'starter', 'recorded', 'grammars', 'cpu', 'cpu-fallback', 'gpu']),
    );
    expect(files.filter(({ part, bytes }) => part === 'app' && bytes > 2e6)).toEqual([]);
  });
});

describe('dowser site', () => {
  test('packs the selection of real issues, with their code and their diffs', async () => {
    const cwd = folderOf({ 'flask/tax.py': 'a, "b"\n', 'dirs.json': '{"pallets/flask": "flask"}' });
    const base_commit = commitAll(join(cwd, 'flask'));
    const rows = [benchmarkRow('other-1'), benchmarkRow('flask-1', { repo: 'pallets/flask', base_commit })];
    const serve = hubServing({ 'data/test-00000-of-00001.parquet': parquetOf(rows) });
    const hub = await serveOnLoopback(({ url }, response) => serve(response, url));
    onTestFinished(hub.close);
    const args = ['site', '--out', 'site', '--pack', 'small-repositories', '--git-dirs', 'dirs.json'];
    expect((await dowser(args, { cwd, env: { HF_ENDPOINT: hub.url } })).code).toBe(0);

    const pack = await openPackFile(join(cwd, 'site/hosted', readdirSync(join(cwd, 'site/hosted'))[0]));
    expect(pack).toMatchObject({
      name: SELECTION.name,
      labels: [{ instance_id: 'flask-1', patch: rows[1].patch }],
    });
    expect((await pack.snapshotFor(pack.tasks[0])).text('tax.py')).toBe('a, "b"\n');
    expect(readFileSync(join(cwd, 'site/index.html'), 'utf8')).toContain(`"name":"${SELECTION.name}"`);
  });

  test.each([
    ['tiny model.gguf', { 'tiny model.gguf': LFS_POINTER }, /not a GGUF file/],
    ['missing.gguf', {}, /no such file/],
    ['other', { 'other/tensor-cache.json': '{}' }, /must be named for its model, one of Qwen3/],
    [GPU_MODEL, { [`${GPU_MODEL}/shard.bin`]: LFS_POINTER }, /shard.bin is missing or cut short/],
    [GPU_MODEL, { [`${GPU_MODEL}/tensor-cache.json`]: '{' }, /tensor-cache.json is damaged/],
    [GPU_MODEL, { [`${GPU_MODEL}/library.wasm`]: '<html>' }, /library as its one .wasm file/],
  ])('refuses the model %s with %j', async (path, changes, message) => {
    await expect(hostedModel(join(folderOf({ ...MODEL_FILES, ...changes }), path))).rejects.toThrow(message);
  });

  test.each([
    [['--out', GPU_MODEL], /is not empty/],
    [['--out', 'site', '--pack', 'tiny model.gguf'], /not a pack/],
    [['--out', 'site', '--model', GPU_MODEL, GPU_MODEL], /More than one model is named/],
  ])('refuses %j, and writes nothing', async (options, message) => {
    const cwd = folderOf(MODEL_FILES);
    const before = readdirSync(cwd, { recursive: true });
    expect(await dowser(['site', ...options], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });

  test('has a GPU offered the best hosted build that it can run', () => {
    const hosted = ['Qwen3-0.6B-q4f32_1-MLC', 'Qwen3-0.6B-q4f16_1-MLC', 'Qwen3-4B-q4f16_1-MLC'].map(
      (name) => ({
        name,
        bytes: 1,
        url: `http://127.0.0.1/${name}/`,
        libraryUrl: `http://127.0.0.1/${name}.wasm`,
      }),
    );
    const offered = (hasF16: boolean) =>
      catalogueFor({ cores: 4, gpu: { description: '', hasF16, hasLargeBuffers: true } }, hosted).webllm.map(
        ({ source }) => source.name,
      );
    expect(offered(true)).toEqual(['Qwen3-0.6B-q4f16_1-MLC', 'Qwen3-4B-q4f16_1-MLC']);
    expect(offered(false)).toEqual(['Qwen3-0.6B-q4f32_1-MLC']);
  });
});
