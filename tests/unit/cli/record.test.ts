import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseRecording } from '../../../src/experiments/recordings/recording.ts';
import { dowser, readLines } from '../../support/cli.ts';
import { httpError, startEndpoint } from '../../support/endpoint.ts';
import { folderOf } from '../../support/folders.ts';
import { answer } from '../../support/replies.ts';

const ORIGIN = ['--engine', 'a script', '--machine', 'a laptop'];

test('records from an endpoint, finishing only once no run has failed, and leaves its address out', async () => {
  const [found, stillAlive] = [answer('package.json'), 'Hello.'];
  const server = await startEndpoint([found, httpError(400, 'Not now.'), stillAlive, found]);
  onTestFinished(server.close);
  const out = folderOf();
  const model = ['--explorer', 'shell', '--model', 'scripted', '--endpoint', server.url];
  const record = () => dowser(['record', 'mine', '--out', out, '--sample', '2', ...model, ...ORIGIN]);
  const file = (name: string) => join(out, 'mine', name);

  expect(await record()).toMatchObject({ code: 1, stderr: expect.stringContaining('1 run failed') });
  expect(existsSync(file('recording.json'))).toBe(false);

  expect(await record()).toMatchObject({ code: 0, stdout: expect.stringContaining('2 answered') });
  expect(server.requests).toHaveLength(4);
  expect(parseRecording('mine', JSON.parse(readFileSync(file('recording.json'), 'utf8')))).toMatchObject({
    name: 'shell · scripted',
    engine: 'a script',
    machine: 'a laptop',
    taskIds: readLines(file('predictions.jsonl')).map(({ instance_id }) => instance_id),
  });
  for (const name of ['recording.json', 'traces.jsonl'])
    expect(readFileSync(file(name), 'utf8')).not.toContain(new URL(server.url).host);
});

test('refuses a bad id, and a model of unknown origin', async () => {
  const out = ['--out', folderOf()];
  expect((await dowser(['record', 'My Run', ...out])).stderr).toContain('small letters');
  const server = await startEndpoint([]);
  onTestFinished(server.close);
  const model = ['--explorer', 'shell', '--model', 'scripted', '--endpoint', server.url];
  expect((await dowser(['record', 'mine', ...out, ...model])).stderr).toContain('--engine and --machine');
});
