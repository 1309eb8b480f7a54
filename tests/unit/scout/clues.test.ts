import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cluesIn } from '../../../src/search/scout/clues.ts';
import { roleOf } from '../../../src/search/scout/roles.ts';
import { stackFramesIn } from '../../../src/search/scout/stack-frames.ts';
import { formsOf, stemOf } from '../../../src/search/scout/word-forms.ts';

it.each([
  ['Python', '  File "/env/shop/tax.py", line 7, in rate', '/env/shop/tax.py', 'rate'],
  ['IPython', 'File ~/shop/tax.py:7, in Tax.rate(self)', '~/shop/tax.py', 'Tax.rate'],
  ['pytest', 'shop/tax.py:7: in rate', 'shop/tax.py', 'rate'],
  ['V8', '    at async Tax.rate (/app/lib/tax.js:7:3)', '/app/lib/tax.js', 'Tax.rate'],
  ['Firefox', 'rate@http://localhost/tax.js?v=1:7:3', 'http://localhost/tax.js', 'rate'],
  ['Java', '\tat com.shop.Tax.rate(Tax.java:7)', 'com/shop/Tax.java', 'Tax.rate'],
  ['Go', '\t/src/shop/tax.go:7 +0x1d', '/src/shop/tax.go', undefined],
  ['Rust', "thread 'main' panicked at src/tax.rs:7:5:", 'src/tax.rs', undefined],
  ['C#', '   at Shop.Tax.Rate(String c) in C:\\shop\\Tax.cs:line 7', 'C:\\shop\\Tax.cs', 'Shop.Tax.Rate'],
  ['gdb', '#1  0x00007f in tax_rate (c=0) at src/tax.c:7', 'src/tax.c', 'tax_rate'],
  ['Ruby', "\tfrom lib/tax.rb:7:in 'Tax#rate'", 'lib/tax.rb', 'Tax#rate'],
  ['PHP', '#0 /app/Tax.php(7): Cart->total()', '/app/Tax.php', undefined],
])('reads a frame of %s', (_, line, path, name) => {
  expect(stackFramesIn([line])).toEqual([{ text: line, frame: { path, line: 7, name } }]);
});

it('puts the frame that failed first, whichever way the trace is printed', () => {
  const python = ['File "outer.py", line 1', 'File "inner.py", line 2'];
  expect(stackFramesIn(python).map(({ frame }) => frame.path)).toEqual(['inner.py', 'outer.py']);
  const node = ['at inner.js:1:1', 'at outer.js:2:1'];
  expect(stackFramesIn(node).map(({ frame }) => frame.path)).toEqual(['inner.js', 'outer.js']);
});

it('parts prose from code, and drops what an issue form adds', () => {
  const issue = `Wrong rate
<!-- Describe the cart -->
### Checklist
- [x] I have searched the tracker
It is zero, see https://example.test/tax.py#L3
\`\`\`py
rate("fr")
\`\`\`
numpy: 1.26.0`;
  expect(cluesIn(issue)).toEqual({
    title: 'Wrong rate',
    prose: ['', 'It is zero, see  '],
    code: ['rate("fr")'],
    frames: [],
    links: ['https://example.test/tax.py#L3'],
  });
});

it('finds the forms of a word from its stem', () => {
  expect(formsOf(stemOf('parsing'))).toEqual(expect.arrayContaining(['parse', 'parser', 'parsed']));
  expect(formsOf(stemOf('mapped'))).toEqual(expect.arrayContaining(['map', 'maps', 'mapping']));
  const ending = fc.constantFrom('', 's', 'ed', 'ing', 'ers', 'ions', 'ations', 'ings', 'ies');
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{2,8}$/), ending, (root, end) => {
      expect(formsOf(stemOf(root + end))).toContain(root + end);
    }),
    { seed: 1 },
  );
});

it.each([
  ['shop/test/client.py', 'core'],
  ['shop/_task_spec.py', 'core'],
  ['shop/latest.py', 'core'],
  ['shop/tests/cart.py', 'test'],
  ['tax_test.go', 'test'],
  ['src/tax.spec.ts', 'test'],
  ['docs/conf.py', 'aside'],
  ['dist/shop.js', 'built'],
  ['shop/style.css', 'other'],
])('takes %s for %s', (path, role) => {
  expect(roleOf(path)).toBe(role);
});
