import fc from 'fast-check';
import { expect, it } from 'vitest';
import { abridgePython } from '../../../src/graph/languages/python-abridged.ts';
import { python } from '../../../src/graph/languages/python.ts';
import { outliner } from '../../support/graph.ts';

it('cuts arguments, comments and docstrings, and tells of the calls that it cuts', () => {
  const { shown, calls } = abridgePython(
    'x = a.b(")", g(1).h(),\n 2)\nsuper().m(1.5)\nc.d(e())\n# f(x)\n"""f(x)\n" f(y)"""',
  );
  expect(shown).toBe('x = a_b(\n)\nsuper().m()\n0\n\n"""\n"""');
  expect(calls.map(({ callee }) => callee)).toEqual(['g', 'g.().h', 'c.d', 'e']);
});

it('shortens indentation, unless it has tabs that spaces are measured against', () => {
  expect(abridgePython('if a:\n    if b:\n      c').shown).toBe('if a:\n\tif b:\n\t  c');
  const mixed = 'if a:\n    if b:\n\tc';
  expect(abridgePython(mixed).shown).toBe(mixed);
});

it.each([
  'def f(a, b=1): pass',
  'class A(B, metaclass=M): pass',
  'f(x for x in y)',
  'f(lambda x: x)',
  'f(y := 1)',
  'f(x[0].g(), 1)',
  'f(g()(), 1)',
  'f(g (1))',
  'f(é())',
  'f(1, g(',
  'case A(B()): pass',
  'f(f"{g(x)}")',
  '"f(x) # y"',
  'from.models import(a, b)',
])('leaves %s alone', (text) => {
  expect(abridgePython(text)).toEqual({ source: text, shown: text, calls: [] });
});

const { expression } = fc.letrec<{ expression: string; inner: string }>((tie) => ({
  inner: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      'x',
      'self.y',
      'os.path',
      '1.5',
      '"a(b"',
      "'#'",
      '"""it\'s\n)"""',
      'f"{g(x)}"',
      'A',
      'lambda g: g()',
    ),
    tie('expression'),
  ),
  expression: fc
    .tuple(
      fc.constantFrom(
        'g',
        'A',
        'self.m',
        'os.path.join',
        'A().m',
        'super().m',
        'x[0].m',
        '"".join',
        'g()',
        'not',
        'x .m',
        '',
      ),
      fc.array(tie('inner'), { maxLength: 3 }),
      fc.constantFrom(', ', ',\n', ', # )\n'),
    )
    .map(([callee, values, comma]) => `${callee}(${values.join(comma)})`),
}));
const statement = fc
  .tuple(
    fc.constantFrom('$', 'x = $', 'self.y = $', 'return($)', 'with $ as x: x.m()', 'x = [$ for g in x]'),
    expression,
  )
  .map(([frame, text]) => frame.replace('$', () => text));

it('gives the outline that the whole text gives', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(statement, { minLength: 1 }), async (statements) => {
      const body = statements.map((line) => `        ${line}\n`).join('');
      const text = `import os.path\nfrom a.b import g\nclass A(g.B):\n    def m(self, x):\n${body}`;
      const abridged = await outliner.outline('a.py', text);
      python.abridge = undefined;
      const whole = await outliner.outline('a.py', text).finally(() => (python.abridge = abridgePython));
      for (const { calls } of [...abridged.scopes, ...whole.scopes]) calls?.sort();
      expect(abridged).toEqual(whole);
    }),
    { seed: 1, numRuns: 300 },
  );
});
