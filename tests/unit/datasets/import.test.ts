import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importFiles } from '../../../src/datasets/import-files.ts';
import { goldOf } from '../../../src/datasets/import.ts';
import { toJsonLines } from '../../../src/datasets/json-lines.ts';
import { commitAll, folderOf, git, writeFiles } from '../../support/folders.ts';

const BEFORE = {
  'my lib/a b.py': 'a\n',
  'über.py': 'b\n',
  'a/query.sql': '-- a/other.py\nx\n',
  'old.py': 'one\ntwo\nthree\n',
  'notes.rst': 'c\n',
  'logo.png': new Uint8Array([0, 1]),
};

/** Patches come from git itself. */
function patchFrom(change: (folder: string) => void, ...flags: string[]) {
  const folder = folderOf(BEFORE);
  commitAll(folder);
  change(folder);
  git(folder, 'add', '--all');
  return git(folder, '-c', 'core.quotePath=true', 'diff', '--cached', '-M', ...flags);
}
const writing = (files: Parameters<typeof writeFiles>[1]) => (folder: string) => writeFiles(folder, files);

describe('gold', () => {
  it('is the whole of a path with spaces, with no trailing tab', () => {
    const patch = patchFrom(writing({ 'my lib/a b.py': 'z\n' }));
    expect(patch).toContain('a b.py\t');
    expect(goldOf(patch)).toEqual({ files: ['my lib/a b.py'] });
  });

  it('is decoded from a quoted path', () => {
    const patch = patchFrom(writing({ 'über.py': 'z\n' }));
    expect(patch).toContain('"b/\\303\\274ber.py"');
    expect(goldOf(patch)).toEqual({ files: ['über.py'] });
    expect(goldOf(patch.replaceAll('\n', '\r\n'))).toEqual({ files: ['über.py'] });
  });

  it.each([[[]], [['--no-prefix']]])('is not fooled by lines that look like headers (flags %j)', (flags) => {
    const patch = patchFrom(writing({ 'a/query.sql': '++ b/other.py\nx\n', 'notes.rst': 'd\n' }), ...flags);
    expect(goldOf(patch)).toEqual({ files: ['a/query.sql', 'notes.rst'] });
  });
});

it.each([
  ['adds a file: pkg/new.py', writing({ 'pkg/new.py': 'x\n' })],
  ['adds a file: empty.py', writing({ 'empty.py': '', 'old.py': 'x\n' })],
  ['removes a file: old.py', (folder) => rmSync(join(folder, 'old.py'))],
  ['renames a file: new.py', (folder) => renameSync(join(folder, 'old.py'), join(folder, 'new.py'))],
  ['touches a binary file: logo.png', writing({ 'logo.png': new Uint8Array([0, 2]) })],
  ['modifies only text documents', writing({ 'notes.rst': 'd\n' })],
  ['modifies nothing', (folder) => chmodSync(join(folder, 'old.py'), 0o755)],
])('excludes a fix that %s', (reason, change) => {
  for (const flags of [[], ['--binary']])
    expect(goldOf(patchFrom(change, ...flags)).reason).toContain(reason);
});

describe('a benchmark file', () => {
  const patch = '--- a/tax.py\n+++ b/tax.py\n@@ -1 +1 @@\n-a\n+b\n';
  const task = { instance_id: 'a', repo: 'acme/shop', base_commit: 'abc', problem_statement: 'Größe' };
  const rows = [
    { ...task, patch, test_patch: patch.replaceAll('tax', 'test'), hints_text: 'see tax.py' },
    { ...task, instance_id: 'b', patch: '' },
  ];
  const clean = toJsonLines(rows);
  const read = (contents: string | Buffer) => importFiles([{ name: 'a', bytes: Buffer.from(contents) }]);

  it('gives tasks that hold nothing of the fix', async () => {
    expect(await read(clean)).toEqual({
      tasks: [task],
      labels: [{ instance_id: 'a', repo: 'acme/shop', gold_files: ['tax.py'], patch }],
      excluded: [{ instance_id: 'b', repo: 'acme/shop', reason: 'The fix modifies nothing.' }],
      patches: new Map([['a', patch]]),
    });
  });

  it.each(
    Object.entries({
      'a byte-order mark and CRLF': Buffer.from(`\ufeff${clean.replaceAll('\n', '\r\n\r\n')}`),
      'UTF-16': Buffer.from(`\ufeff${clean}`, 'utf16le'),
      'a JSON array': Buffer.from(JSON.stringify(rows, null, 2)),
      'upper-case keys': Buffer.from(clean.replaceAll('"repo"', '"Repo"')),
    }),
  )('reads the same with %s', async (_, bytes) => {
    expect(await read(bytes)).toEqual(await read(clean));
  });

  it.each([
    [`${clean}\n{"instance_id": "c"`, 'line 4 is not valid JSON'],
    [toJsonLines([rows[0], task]), 'line 2 has no "patch"'],
    [toJsonLines([{ ...rows[0], repo: 7 }]), 'line 1 has a bad "repo"'],
    [toJsonLines([...rows, rows[0]]), 'line 3 repeats the id "a" of line 1'],
    ['\n', 'no tasks'],
  ])('is refused with the place and the cause (%#)', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
