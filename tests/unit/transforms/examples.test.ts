import { describe, expect, test } from 'vitest';
import { only, transformed } from '../../support/transforms/sides.ts';

const lines = (...parts: string[]) => `${parts.join('\n')}\n`;
const inner = (indent: string, body: string[]) => body.map((line) => indent + line);
const js = (...body: string[]) => lines('export function f(a, b) {', ...inner('  ', body), '}');
const py = (...body: string[]) => lines('def f(a, b):', ...inner('    ', body));

type Example = [what: string, transform: string, path: string, before: string, after: string];

/** The clean transform of each pair must give back the text that the messy one started from. */
const ROUND_TRIPS: [...Example, undo: string][] = [
  [
    'an early exit',
    'deepen-nesting',
    'a.js',
    js('if (a) {', '  return 1;', '}', '// Then', 'use(`one\ntwo`);'),
    js('if (a) {', '  return 1;', '} else {', '  // Then', '  use(`one\ntwo`);', '}'),
    'flatten-nesting',
  ],
  [
    'an elif',
    'deepen-nesting',
    'a.py',
    py('if a:', '    one()', 'elif b:', '    two()', 'else:', '    three()'),
    py('if a:', '    one()', 'else:', '    if b:', '        two()', '    else:', '        three()'),
    'flatten-nesting',
  ],
  [
    'a conjunction',
    'deepen-nesting',
    'a.py',
    py('if a and (b or c):', '    one()'),
    py('if a:', '    if (b or c):', '        one()'),
    'flatten-nesting',
  ],
  [
    'a tail',
    'duplicate-logic',
    'a.js',
    js('if (a) {', '  one();', '}', 'const c = two();', 'use(c);'),
    js(
      'if (a) {',
      '  one();',
      '  const c = two();',
      '  use(c);',
      '} else {',
      '  const c = two();',
      '  use(c);',
      '}',
    ),
    'merge-duplicates',
  ],
  [
    'a branch that is never taken',
    'add-dead-code',
    'a.ts',
    js('// Why', 'use(a);'),
    js('if (false as boolean) {', '  use(a);', '}', '// Why', 'use(a);'),
    'remove-dead-code',
  ],
];

const REPEATS = ["use('no such file');", "use('no such file');", "use('no such file');"];
const NESTED = ['if (a) {', '  for (const c of b) {', '    if (c) use(a, c);', '    done();', '  }', '}'];

const EXAMPLES: Example[] = [
  [
    'an expression, and drops the helper',
    'inline-helpers',
    'a.js',
    `// Doubles\nconst twice = (n) => n + n;\n\n${js('return twice(a) * twice(b);')}`,
    js('return (a + a) * (b + b);'),
  ],
  [
    'a body, and keeps a helper that is still needed',
    'inline-helpers',
    'a.py',
    lines('def _say(n):', '    """Says it."""', '    say(n)', '') + py('_say(a)', '_say(b.c)'),
    lines('def _say(n):', '    """Says it."""', '    say(n)', '') + py('say(a)', '_say(b.c)'),
  ],
  [
    'a condition inside a ternary',
    'inline-helpers',
    'a.js',
    `const pick = (n) => n ? 0 : 1;\n${js('return pick(a) ? a : b;')}`,
    js('return (a ? 0 : 1) ? a : b;'),
  ],
  [
    'locals, but not keys or parameters',
    'blur-names',
    'a.js',
    js('const { width } = a;', 'return { width, area: width * b.width };'),
    js('const { width: v } = a;', 'return { width: v, area: v * b.width };'),
  ],
  [
    'comments, but not pragmas or docstrings',
    'strip-comments',
    'a.py',
    `#!/usr/bin/env python\n# About\n${py('"""Doc."""', 'use("#")  # why', 'use(b)  # type: ignore')}`,
    `#!/usr/bin/env python\n${py('"""Doc."""', 'use("#")', 'use(b)  # type: ignore')}`,
  ],
  ['comments inside a line', 'strip-comments', 'a.js', 'a;/*\n*/b/**/in c\n', 'a;\nb in c\n'],
  ['all that a block has', 'remove-dead-code', 'a.py', py('if False:', '    one()', 'c = 1'), py('pass')],
  [
    'an if that wraps a loop',
    'flatten-nesting',
    'a.py',
    py('for c in a:', '    if c is not None:', '        use(c)', '        while b:', '            b.pop()'),
    py(
      'for c in a:',
      '    if c is None:',
      '        continue',
      '    use(c)',
      '    while b:',
      '        b.pop()',
    ),
  ],
  [
    'below the directives',
    'name-strings',
    'a.js',
    `'use client';\n${js(...REPEATS)}`,
    `'use client';\nconst NO_SUCH_FILE = 'no such file';\n\n${js(...REPEATS.map(() => 'use(NO_SUCH_FILE);'))}`,
  ],
  [
    'a loop, above the overloads',
    'extract-helpers',
    'a.ts',
    `export function f(a);\n${js(...NESTED)}`,
    lines('function fStep(b: any, a: any) {', ...NESTED.slice(1), '', 'export function f(a);') +
      js('if (a) {', '  fStep(b, a);', '}'),
  ],
];

describe('what is written', () => {
  test.each(ROUND_TRIPS)('%s: %s, and back', async (_, name, path, before, after, undo) => {
    expect(await transformed(path, before, only(name))).toBe(after);
    expect(await transformed(path, after, only(undo))).toBe(before);
  });

  test.each(EXAMPLES)('%s: %s', async (_, name, path, before, after) => {
    expect(await transformed(path, before, only(name))).toBe(after);
  });
});

/** `[[safe|unsure]]` marks all that differs between a site that is changed and one that must be skipped. */
const SKIPS: Record<string, [why: string, path: string, code: string][]> = {
  'inline-helpers': [
    ['an argument with an effect', 'a.js', `const g = (n) => n + n;\n${js('return g([[a|a++]]);')}`],
    ['an argument with no value yet', 'a.js', `const g = (n) => 1;\n${js('const c = g([[a|c]]);')}`],
    ['a shadowed name', 'a.js', `const g = (n) => n + [[c|b]];\n${js('return g(a);')}`],
    ['its own this', 'a.js', `function g(n) {\n  return [[that|this]][n];\n}\n${js('return g(a);')}`],
    ['a replaced helper', 'a.js', `let g = (n) => n;\n${js('return g(a);')}[[h|g]] = 1;`],
    ['an async helper', 'a.js', `const g = [[|async ]](n) => n;\n${js('return g(a);')}`],
    ['a method that is called', 'a.js', `const g = (n) => n.m;\n${js('return g(a)[[|()]];')}`],
    [
      'a closure that sets the argument',
      'a.js',
      `const g = (n) => h() + n;\n${js('h = () => [[b|a]]++;', 'return g(a);')}`,
    ],
    ['a plain script', 'a.js', `const g = (n) => n;\n[[export |]]function f(a) {\n  return g(a);\n}`],
    ['a public function', 'a.py', `def [[_|]]g(n):\n    return n\n${py('return [[_|]]g(a)')}`],
    ['a decorator', 'a.py', `[[|@cache\n]]def _g(n):\n    return n\n${py('return _g(a)')}`],
    ['a mangled name', 'a.py', `def _g(n):\n    return n.[[x|__x]]\n${py('return _g(a)')}`],
  ],
  'deepen-nesting': [
    ['a hoisted function', 'a.js', js('if (a) return g();', '[[use(|]]function g() {}[[);|]]')],
    ['a constant that is read above', 'a.js', js('later(() => [[d|c]]);', 'if (a) return;', 'const c = 1;')],
    ['a statement that runs on', 'a.js', js('if (a) return', '[[use(b)|[b].map(use)]]')],
    ['an expected type error', 'a.ts', js('if (a) return;', '// [[so|@ts-expect-error]]', 'use(b);')],
    ['mixed indents', 'a.py', `${py('if a:', '    return', 'use(b)')}def g():\n[[    |\t]]pass\n`],
    ['a syntax error', 'a.js', `${js('if (a) return;', 'use(b);')}[[|)]]`],
  ],
  'duplicate-logic': [
    ['a captured name', 'a.js', js('if (a) {', '  const [[c|b]] = 1;', '}', 'use(b);')],
    ['a tagged template', 'a.js', js('if (a) one();', 'use[[(`b`)|`b`]];')],
    ['a narrowed type', 'a.ts', js('if (a) one();', 'use([[b|a]]);')],
  ],
  'add-dead-code': [['a docstring', 'a.py', py('[[use()|"""Doc."""]]')]],
  'blur-names': [
    ['eval', 'a.js', js('const width = 1;', '[[use|eval]](a);')],
    ['locals()', 'a.py', py('width = 1', 'return [[use|locals]]()')],
    ['nonlocal', 'a.py', py('width = 1', 'def g():', '    [[pass|nonlocal width]]')],
    ['a function that takes the name', 'a.js', js('const width = [[1|() => 1]];')],
    ['a component', 'a.jsx', js('const Menu = a;', 'return <[[div|Menu]] />;')],
    ['a name that is printed', 'a.py', py('width = 1', 'return f"{width[[|=]]}"')],
    ['a var that is a parameter too', 'a.js', 'function f([[a|width]]) {\n  var width;\n}'],
  ],
  'remove-dead-code': [
    ['a yield', 'a.py', py('return', '[[use()|yield]]')],
    ['a var', 'a.js', js('c = 1;', 'return;', 'var [[d|c]];')],
    ['the assignment that makes a local', 'a.py', py('use(c)', 'if False:', '    [[d|c]] = a')],
    ['a value with an effect', 'a.js', js('const c = [[1|use()]];')],
    ['a helper that a string names', 'a.py', "def _g():\n    pass\n__all__ = ['[[h|_g]]']\n"],
  ],
  'merge-duplicates': [
    [
      'a name with two meanings',
      'a.js',
      js('if (a) {', '  const [[c|b]] = 1;', '  use(b);', '} else {', '  use(b);', '}'),
    ],
  ],
  'flatten-nesting': [
    [
      'a constant that would clash',
      'a.js',
      js('if (a) {', '  return;', '} else {', '  const [[c|b]] = 1;', '}'),
    ],
    [
      'an inner else',
      'a.py',
      py('if a:', '    if b:', '        one()', '[[|    else:]]', '[[|        two()]]', 'use()'),
    ],
  ],
  'name-strings': [
    ['a cycle of imports', 'a.js', `[[|import './b.js';\n]]${js(...REPEATS)}`],
    ['a path for a bundler', 'a.js', js(...REPEATS).replaceAll('use', '[[use|require]]')],
  ],
  'extract-helpers': [
    ...['return;', 'b = c;', 'use(this);', 'use(arguments);', 'use(() => a);'].map(
      (code): [string, string, string] => [
        code,
        'a.js',
        js(...NESTED).replace('done();', `[[done();|${code}]]`),
      ],
    ),
    [
      'a local that may have no value',
      'a.py',
      py(
        '[[c = 1|if b: c = 1]]',
        'if a:',
        '    for d in b:',
        '        if d:',
        '            use(c)',
        '        done()',
      ),
    ],
  ],
};

describe.each(Object.entries(SKIPS))('%s skips', (name, cases) => {
  test.each(cases)('%s', async (_, path, code) => {
    const [safe = '', unsure = ''] = ['$1', '$2'].map((part) =>
      code.replace(/\[\[([^]*?)\|([^]*?)\]\](?!\])/g, part),
    );
    expect(await transformed(path, safe, only(name))).not.toBe(safe);
    expect(await transformed(path, unsure, only(name))).toBe(unsure);
  });
});
