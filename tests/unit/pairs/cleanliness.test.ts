import { describe, expect, test } from 'vitest';
import { loadWasm } from '../../../src/cli/wasm-files.ts';
import { measureFile, measureSnapshot } from '../../../src/pairs/cleanliness/measure.ts';
import { SyntaxReader } from '../../../src/pairs/syntax.ts';
import { snapshotOf } from '../../support/snapshots.ts';

const reader = new SyntaxReader(loadWasm);

async function measured(path: string, text: string) {
  const file = await measureFile(path, text, reader);
  if (!file) throw new Error(`${path} does not parse.`);
  return file;
}

describe('cognitive complexity', () => {
  /** Each line's cost is in its comment, as `+n`. */
  const CASES = {
    'a.ts': `function f(xs: number[], a?: boolean) {
      outer: for (const x of xs) { // +1
        if (a && x && x > 1) continue outer; // +4
        else if (a || x) break; // +1
        else { // +1
          try { g(a ?? x); } catch { // +3
            return a ? 1 : 2; // +4
          }
        }
      }
      switch (xs.length) { case 0: case 1: while (a) {} } // +3
      return (a && xs) || (xs && a); // +2
    }`,
    'a.tsx': `const f = ({ a, b }) => <p>
      {a && b && <b />}
      {a && (b ? 1 : 2) /* +2 */}
    </p>;`,
    'a.py': `def f(xs, a):
    for x in xs: # +1
        if a and x or xs: # +4
            continue
        elif a: # +1
            while x: pass # +3
        else: # +1
            if x: pass # +3
    else: # +1
        pass
    try:
        g(lambda y: 1 if y else 2) # +2
    except ValueError: # +1
        match a: # +2
            case 1: pass
            case _: pass
`,
    'A.java': `class A { int f(int[] xs, boolean a) {
      out: for (int x : xs) { // +1
        if (a || x > 0) break out; // +4
        else if (a) { do {} while (a); } // +4
        else while (a) {} // +4
      }
      Runnable r = () -> { if (a) return; }; // +2
      try { r.run(); } catch (Exception e) { // +1
        switch (xs.length) { case 0: return a ? 1 : 2; } // +5
      }
      return 0;
    } }`,
  };

  test.each(Object.entries(CASES))('of a function in %s', async (path, text) => {
    const expected = [...text.matchAll(/ \+(\d)/g)].reduce((total, [, cost]) => total + Number(cost), 0);
    expect((await measured(path, text)).functions).toMatchObject([{ name: 'f', complexity: expected }]);
  });

  test('a function inside another is scored apart, and named by what holds it', async () => {
    const text = 'function f() { if (a) { x.g = () => { if (b) h(function () {}); }; } }';
    const { functions, complexity } = await measured('a.js', text);
    expect(functions.map(({ name, complexity }) => [name, complexity])).toEqual([
      ['f', 1],
      ['x.g', 1],
      ['(anonymous)', 0],
    ]);
    expect(complexity).toBe(2);
  });
});

describe('the rules', () => {
  const RUN = 'log(a, b, a + b, [a, b]); send(b, a, a * b);';
  /** A line that breaks a rule names it in a comment. No other line may be reported. */
  const CASES = {
    'a.ts': `import { used, other as spare } from 'some/long/module'; // unused-name
      import type { Shape } from 'some/long/module';
      export * from 'some/long/module';
      function lonely() {} // unused-name
      export function f(a: Shape, b: 'not a value' | 'x') {
        const { picked, ...rest } = used(), _ignored = 1;
        const { idle } = rest; // unused-name
        { const shadowed = 1; } // unused-name
        ${RUN}
        while (true) {
          if (false as boolean) a(); // dead-code
          ${RUN} // duplicate-block
          switch (b) { case 1: break; default: if (a)
            for (;;) if (b) a(); // deep-nesting
          }
        }
        if (a) b('it went wrong'); // duplicate-string
        else b('it went wrong'); // duplicate-block
        b("it went wrong", 'singleLongWord', 'singleLongWord', 'singleLongWord', shadowed);
        return hoisted;
        function hoisted() {}
        a(); // dead-code
        b();
      }`,
    'script.js': `function forOtherScripts() {
        var local; // unused-name
      }`,
    'a.py': `import os.path, sys as system # unused-name
from a import listed
__all__ = ["listed"]
_SPARE = 1 # unused-name
def _helper(): return f"{system.argv} is here"
def f(a, b):
    """The same docstring."""
    idle = _helper() # unused-name
    ${RUN}
    if False: a() # dead-code
    elif b:
        ${RUN} # duplicate-block
    for x in a:
        while x:
            if b:
                if a: b("it went wrong") # deep-nesting duplicate-string
    raise Exception("it went wrong", 'it went wrong')
    a() # dead-code
class C:
    """The same docstring."""
    field = 1
    def g(self):
        """The same docstring."""
`,
    'pkg/__init__.py': 'from a import offered\n',
    'A.java': `import java.util.List; // unused-name
      import java.util.Map;
      import java.io.*;
      class A {
        private static final long serialVersionUID = 1;
        private int spare; // unused-name
        @Inject private int injected;
        private void lonely() {} // unused-name
        private int helper(Map<A, A> m) { return 1; }
        int f(int a, int b) {
          int idle = this.helper(null); // unused-name
          g(a, b, a + b, a - b); g(b, a, a * b, 0);
          if (true) { // dead-code
            g(a, b, a + b, a - b); g(b, a, a * b, 0); // duplicate-block
          }
          for (;;) while (a > 0) switch (b) { case 1:
            if (b > 0) g("it went wrong", "it went wrong", "it went wrong"); // deep-nesting duplicate-string
            break;
            g(); // dead-code
          }
        }
      }`,
  };

  test.each(Object.entries(CASES))('find what is marked in %s, and nothing else', async (path, text) => {
    const expected = text
      .split('\n')
      .flatMap((line, at) =>
        (/(?:\/\/|#) (.+)$/.exec(line)?.[1]?.split(' ') ?? []).map((rule) => `${at + 1} ${rule}`),
      );
    const { violations } = await measured(path, text);
    expect(violations.map(({ line, rule }) => `${line} ${rule}`).sort()).toEqual(expected.sort());
  });

  test('a function is long from its 61st line of code', async () => {
    const rulesAt = async (lines: number) => {
      const body = Array.from({ length: lines - 1 }, (_, at) => `    g(${at})\n\n    # why\n`).join('');
      const { violations } = await measured('a.py', `def f():\n    """Two\n    lines."""\n${body}`);
      return violations.map(({ message }) => message);
    };
    expect(await rulesAt(60)).toEqual([]);
    expect(await rulesAt(61)).toEqual(['f has 61 lines of code.']);
  });
});

test("a snapshot's figures are of its own code, and say which files could not be parsed", async () => {
  const messy = '// A comment.\nexport function f(a) {\n\n  if (a) return 1;\n  if (false) a();\n}\n';
  const snapshot = snapshotOf({
    'lib/a.js': messy,
    'lib/broken.js': 'function ( {',
    'lib/deep.js': `x = ${'['.repeat(5000)}${']'.repeat(5000)};`.replace(/.{100}/g, '$&\n'),
    'lib/a.d.ts': messy,
    'lib/a.go': 'package a',
    'test/a.js': messy,
    'dist/a.js': messy,
    'lib/binary.py': new Uint8Array([1, 0, 2]),
  });
  expect(await measureSnapshot(snapshot, reader)).toMatchObject({
    files: [{ path: 'lib/a.js' }],
    unparsed: ['lib/broken.js', 'lib/deep.js'],
    lines: 4,
    violationsPerKloc: 250,
    cognitiveComplexity: 2,
    byRule: { 'dead-code': 1, 'unused-name': 0 },
  });
  expect(await measureSnapshot(snapshotOf({ 'README.md': '' }), reader)).toMatchObject({
    violationsPerKloc: 0,
  });
});
