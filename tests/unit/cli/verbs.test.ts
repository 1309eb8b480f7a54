import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { dowser } from '../../support/cli.ts';
import { startEndpoint } from '../../support/endpoint.ts';
import { folderOf, writeFiles } from '../../support/folders.ts';
import { answer, shellCall } from '../../support/replies.ts';
import { SHOP } from '../../support/scripted-run.ts';

function shop() {
  const cwd = folderOf({ 'issue.md': 'The VAT rate is wrong for my country', 'empty.md': '' });
  writeFiles(`${cwd}/shop`, { ...SHOP, 'long.txt': `${'a'.repeat(60)}!\n` });
  return { cwd };
}
const LOCATE = ['locate', '--repo', 'shop', '--issue', 'issue.md'];

describe('locate', () => {
  it('prints a ranking, as lines or as JSON', async () => {
    expect(await dowser(LOCATE, shop())).toEqual({
      stdout: 'lib/tax.py\nlib/cart.py\nlib/tax.py:rate\nlib/cart.py:total\n',
      stderr: '',
      code: 0,
    });
    const { stdout } = await dowser([...LOCATE, '--json', '--explorer', 'bm25'], shop());
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'answered',
      files: ['lib/tax.py', 'lib/cart.py'],
      entities: [],
    });
  });

  it('runs the shell explorer through an endpoint, with the key from the environment', async () => {
    const endpoint = await startEndpoint([shellCall('grep -rl VAT .'), answer('/shop/lib/tax.py')], {
      apiKey: 'sesame',
    });
    onTestFinished(endpoint.close);
    const flags = ['--explorer', 'shell', '--model', 'scripted', '--endpoint', endpoint.url];
    const result = await dowser([...LOCATE, ...flags], { ...shop(), env: { DOWSER_API_KEY: 'sesame' } });
    expect(result).toMatchObject({ stdout: 'lib/tax.py\n', code: 0 });
    expect(endpoint.requests[1].body.messages.at(-1).content).toBe('./lib/tax.py');
  });
});

describe('sh', () => {
  it("gives the command's output and exit code", async () => {
    expect(await dowser(['sh', '--repo', 'shop', 'ls lib | head -1'], shop())).toEqual({
      stdout: 'cart.py\n',
      stderr: '',
      code: 0,
    });
    expect(await dowser(['sh', '--repo', 'shop', 'grep -r zzz .'], shop())).toEqual({
      stdout: '',
      stderr: '',
      code: 1,
    });
  });

  it('writes nothing', async () => {
    const { cwd } = shop();
    expect((await dowser(['sh', '--repo', 'shop', 'echo x > new.txt'], { cwd })).code).not.toBe(0);
    expect(existsSync(`${cwd}/shop/new.txt`)).toBe(false);
  });

  it('stops a runaway pattern', async () => {
    const result = await dowser(
      ['sh', '--repo', 'shop', '--timeout', '1', String.raw`grep -P '^(a+)+\1$' long.txt`],
      shop(),
    );
    expect(result).toMatchObject({ code: 124, stderr: expect.stringContaining('simpler pattern') });
  });
});

it.each([
  ['frobnicate', 'unknown command'],
  ['locate --repo shop', '--issue'],
  ['locate --repo gone --issue issue.md', 'gone: There is no such file'],
  ['locate --repo issue.md --issue issue.md', 'not a zip'],
  ['locate --repo shop --issue empty.md', 'empty.md: The issue is empty'],
  ['locate --repo shop --issue shop', 'a folder, not a file'],
  ['locate --repo shop --issue issue.md --commit abc', 'not a git directory'],
  ['locate --repo shop --issue issue.md --explorer oracle', 'no explorer named "oracle"'],
  ['locate --repo shop --issue issue.md --explorer shell', '--model NAME and --endpoint URL'],
  ['run --dataset shop', 'tasks.jsonl: There is no such file'],
  ['run --dataset starter --shard 0/2', 'from 1 to N'],
  ['run --dataset starter --limit many', 'whole number'],
  ['score --labels issue.md --predictions issue.md', 'issue.md: line 1 is not valid JSON'],
  ['import issue.md --out out', 'line 1 is not valid JSON'],
])('refuses "%s" in one line', async (command, cause) => {
  const { stdout, stderr, code } = await dowser(command.split(' '), shop());
  expect({ stdout, code }).toEqual({ stdout: '', code: 1 });
  expect(stderr).toMatch(/^dowser: .+\n$/);
  expect(stderr).toContain(cause);
});
