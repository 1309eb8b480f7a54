import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dowser } from '../../support/cli.ts';
import { folderOf } from '../../support/folders.ts';

const PROGRAM = `#!/usr/bin/env node
function sign(n) {
  if (n < 0) return 'below';
  if (n > 0) return 'above';
  return 'zero';
}
exports.sign = sign;
console.log([-1, 0, 1].map(sign).join());
`;

test('pair writes a side that runs as the original does, and cleans it again', async () => {
  const cwd = folderOf({ 'repo/sign.js': PROGRAM, 'repo/README.md': 'Signs' });
  chmodSync(join(cwd, 'repo/sign.js'), 0o755);
  symlinkSync('sign.js', join(cwd, 'repo/run'));

  const args =
    'pair --repo repo --direction messy --out messy --seed 3 --dose deepen-nesting=1,add-dead-code=1 --json';
  const { before, after, settings, changes } = JSON.parse((await dowser(args.split(' '), { cwd })).stdout);
  expect(before).toMatchObject({ violations_per_kloc: 0, cognitive_complexity: 2 });
  expect(after.cognitive_complexity).toBeGreaterThan(4);
  expect(after.violations_per_kloc).toBeGreaterThan(0);
  expect(settings).toMatchObject({ seed: 3, doses: { 'deepen-nesting': 1, 'blur-names': 0 } });
  expect(changes).toMatchObject([{ path: 'sign.js', sites: { 'deepen-nesting': 2 } }]);
  expect(readFileSync(join(cwd, 'repo/sign.js'), 'utf8')).toBe(PROGRAM);
  expect(readFileSync(join(cwd, 'messy/README.md'), 'utf8')).toBe('Signs');
  expect(readlinkSync(join(cwd, 'messy/run'))).toBe('sign.js');

  const { stdout } = await dowser('pair --repo messy --direction clean --out clean'.split(' '), { cwd });
  expect(stdout).toMatch(new RegExp(`Cognitive complexity +${after.cognitive_complexity} +2\n`));
  for (const side of ['messy', 'clean'])
    expect(execFileSync(join(cwd, side, 'run'), { encoding: 'utf8' })).toBe('below,zero,above\n');
});

test.each([
  ['--repo repo --direction messy --out repo', 'repo is not empty'],
  ['--repo repo --direction tidy --out side', 'Allowed choices are messy, clean'],
  [
    '--repo repo --direction clean --dose blur-names=1 --out side',
    'There is no clean transform "blur-names"',
  ],
  ['--repo repo --direction messy --dose blur-names=50 --out side', 'Expected a number from 0 to 1'],
  ['--repo java --direction messy --out side', 'java has no JavaScript, TypeScript or Python'],
])('pair %s is refused', async (args, problem) => {
  const cwd = folderOf({ 'repo/sign.js': PROGRAM, 'java/A.java': 'class A {}' });
  const { code, stderr } = await dowser(['pair', ...args.split(' ')], { cwd });
  expect([code, existsSync(join(cwd, 'side'))]).toEqual([1, false]);
  expect(stderr).toContain(problem);
});
