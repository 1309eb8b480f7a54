import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../../support/folders.ts';

const [, RECIPE = ''] = /```bash\n(.*?)```/s.exec(readFileSync('docs/experiments.md', 'utf8')) ?? [];

const serving = (model: string) => `
  const port = process.argv[process.argv.indexOf('--port') + 1];
  require('node:http').createServer((_, response) => response.end('{"data":[{"id":"${model}"}]}')).listen(port, '127.0.0.1');`;

/** Ends only when the server has too, since that holds the job's output open. */
function runJob(llamaServer: string) {
  const programs = { 'llama-server': `#!/usr/bin/env node\n${llamaServer}`, dowser: '#!/bin/sh\necho "$@"' };
  const cwd = folderOf(programs);
  for (const name of Object.keys(programs)) chmodSync(join(cwd, name), 0o755);
  const env = { PATH: cwd + delimiter + process.env.PATH, SLURM_ARRAY_TASK_ID: '3' };
  return spawnSync('bash', ['-c', RECIPE], { cwd, env, encoding: 'utf8', timeout: 30_000 });
}

it('the Slurm recipe runs its shard, and then stops its server', () => {
  const { status, stdout, error } = runJob(serving('qwen3-4b'));
  expect([status, error]).toEqual([0, undefined]);
  expect(stdout).toMatch(/--model qwen3-4b --endpoint http:\/\/127\.0\.0\.1:\d+ .*--shard 3\/8/);
});

it.each([
  ['the server exits', 'process.exit(1)', 'stopped before it was ready'],
  ['another model answers', serving('qwen3-4b-tuned'), 'does not have qwen3-4b'],
])('the Slurm recipe fails if %s', (_, llamaServer, message) => {
  expect(runJob(llamaServer)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
