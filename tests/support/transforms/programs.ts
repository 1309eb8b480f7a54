// Small programs that log all that they do. They share a few names between globals, locals, blocks and
// closures on purpose, so that a careless move changes what one of them means.
import fc from 'fast-check';

export type Language = 'js' | 'ts' | 'py';

type Code = fc.Arbitrary<string>;

/** Where a statement stands. */
interface Place {
  depth: number;
  inLoop: boolean;
  /** The helpers that it may call, which never call back. */
  helpers: string[];
  /** With this, it reads and logs but sets no variable and does not return, as a part worth extracting does. */
  isQuiet?: boolean;
}

const HELPERS = ['_first', '_second', '_third'];
const STRINGS = ["'a repeated message'", "'another one, %s'"];

const indent = (code: string) => code.replace(/^(?!inside)(?=.)/gm, '    ');
const pick = fc.constantFrom;

function fill(template: (...parts: string[]) => string, ...parts: Code[]): Code {
  return fc.tuple(...parts).map((values) => template(...values));
}

function weighted(...choices: [weight: number, arbitrary: Code][]): Code {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

/** It exports `all`, a list of functions of two numbers, and takes `log` from whoever runs it. */
export function programs(language: Language): Code {
  const ends = language === 'py' ? [''] : [';', ''];
  return fc.oneof(...ends.map((end) => programsIn(language, end)));
}

function programsIn(language: Language, end: string): Code {
  const isPython = language === 'py';
  const say = (script: string, python: string) => (isPython ? python : script);
  const suite = (head: string, body: string) =>
    say(`${head} {\n${indent(body)}\n}`, `${head}:\n${indent(body)}`);
  const when = (test: string, body: string) => suite(say(`if (${test})`, `if ${test}`), body);
  const then = say(' ', '\n');

  const name = pick('a', 'b', 'a', 'b', 'total', 'count', 'item', 'shared');
  const atom = weighted([4, name], [1, pick('0', '1', '2')]);

  function values(helpers: string[]): Code {
    const calls = helpers.map((helper): [number, Code] => [
      1,
      fill((a, b) => `${helper}(${a}, ${b})`, atom, atom),
    ]);
    return weighted(
      [3, atom],
      [2, fill((a, sign, b) => `${a} ${sign} ${b}`, atom, pick('+', '-', '*'), atom)],
      [1, fill((a) => `log(${a})`, atom)],
      [1, fill((a, b, c) => say(`${a} ? ${b} : ${c}`, `${b} if ${a} else ${c}`), name, atom, atom)],
      ...calls,
    );
  }

  function tests(helpers: string[]): Code {
    const simple = weighted(
      [3, fill((a, b) => `${a} > ${b}`, name, atom)],
      [1, fill((a, b) => `${a} ${say('===', '==')} ${b}`, name, atom)],
      [1, fill((a) => say('!', 'not ') + a, name)],
      [2, values(helpers)],
    );
    const joined = fill(
      (a, joint, b) => `${a} ${joint} ${b}`,
      simple,
      pick(say('&&', 'and'), say('||', 'or')),
      simple,
    );
    return weighted([6, simple], [4, joined], [1, pick(say('false', 'False'), say('true', 'True'))]);
  }

  function exits({ inLoop, helpers, isQuiet }: Place): Code {
    return weighted(
      [isQuiet ? 0 : 4, fill((value) => `return ${value}${end}`, values(helpers))],
      [inLoop ? 4 : 0, pick(`break${end}`, `continue${end}`)],
      [1, pick(say(`throw new RangeError()${end}`, 'raise KeyError()'))],
    );
  }

  function simpleStatements({ helpers, isQuiet }: Place): Code {
    const value = values(helpers);
    const loud = isQuiet ? 0 : 1;
    const local = pick('total', 'count', 'b');
    const spread = say('`two\ninside lines`', '"""two\ninside lines"""');
    return weighted(
      [8, fill((value) => `log(${value})${end}`, value)],
      [4, fill((text) => `log(${text})${end}`, pick(...STRINGS, spread))],
      [
        2,
        fill(
          (name) => say(`log({ ${name} })${end}`, `log(f"{${name}${name === 'total' ? '=' : ''}}")`),
          name,
        ),
      ],
      [2, fill((name) => say(`/* why */ log(${name})${end} // so`, `log(${name})  # so`), name)],
      [2, fill((name) => `${say('//', '#')} note\nlog(${name})${end}`, name)],
      [
        helpers.length,
        fill((helper, a, b) => `${helper}(${a}, ${b})${end}`, pick('log', ...helpers), atom, atom),
      ],
      [6 * loud, fill((name, value) => `${name} = ${value}${end}`, local, value)],
      [
        3 * loud,
        fill(
          (name, value) => `${say('const ', '')}${name} = ${value}${end}`,
          pick('item', 'shared', 'spare'),
          value,
        ),
      ],
      [loud, pick(say(`var late = log(late)${end}`, 'log([item for item in range(a)])'))],
      [loud, pick(say(`;[total, count] = [count, total]${end}`, 'total, count = count, total'))],
      [loud, fill((name) => say(`later.push(() => ${name})${end}`, `later.append(lambda: ${name})`), name)],
      [loud, pick(say(`later.push(() => count++)${end}`, 'log((count := count + 1))'))],
      [2, pick(say(`later.forEach(run)${end}`, 'list(map(run, later))'))],
    );
  }

  function statements(place: Place): Code {
    const simple = simpleStatements(place);
    if (place.depth === 0) return simple;
    const inner = { ...place, depth: place.depth - 1 };
    const [test, body, loopBody] = [tests(place.helpers), blocks(inner), blocks({ ...inner, inLoop: true })];
    const either = (test: string, first: string, second: string) =>
      when(test, first) + then + suite('else', second);
    return weighted(
      [10, simple],
      [4, fill(when, test, body)],
      [place.isQuiet ? 0 : 2, fill(when, test, blocks({ ...inner, isQuiet: true }))],
      [2, fill(either, test, body, body)],
      [
        1,
        fill(
          (test, first, second, tail) => either(test, `${first}\n${tail}`, `${second}\n${tail}`),
          test,
          simple,
          simple,
          simple,
        ),
      ],
      [
        2,
        fill(
          (a, first, b, second) => when(a, first) + then + say('else ', 'el') + when(b, second),
          test,
          body,
          test,
          body,
        ),
      ],
      [2, fill((test, exit) => say(`if (${test}) ${exit}`, `if ${test}: ${exit}`), test, exits(place))],
      [
        3,
        fill((body) => suite(say('for (const item of [0, 1, 2])', 'for item in [0, 1, 2]'), body), loopBody),
      ],
      [
        1,
        fill(
          (body, rescue) => suite('try', body) + then + suite(say('catch', 'except Exception'), rescue),
          body,
          body,
        ),
      ],
    );
  }

  const known = new Map<string, Code>();
  function blocks(place: Place): Code {
    const key = JSON.stringify(place);
    const block =
      known.get(key) ??
      fc
        .tuple(
          fc.array(statements(place), { minLength: 1, maxLength: 2 + Math.floor(place.depth / 2) }),
          weighted(
            [6, pick('')],
            [3, exits(place)],
            [1, fill((exit, dead) => `${exit}\n${dead}`, exits(place), simpleStatements(place))],
          ),
        )
        .map(([lines, exit]) => (exit ? [...lines, exit] : lines).join('\n'));
    known.set(key, block);
    return block;
  }

  const parameters = language === 'ts' ? 'a: number, b: number' : 'a, b';
  const define = (name: string, body: string) =>
    suite(`${say('function', 'def')} ${name}(${parameters})`, body);
  const locals = say(`let total = a${end}\nlet count = 1${end}\n`, 'total = a\ncount = 1\n');
  const helpers = HELPERS.map((name, at) => {
    const place = { depth: 1, inLoop: false, helpers: HELPERS.slice(0, at) };
    return weighted(
      [2, fill((value) => define(name, `return ${value}${end}`), tests(place.helpers))],
      [
        1,
        fill(
          (value) =>
            say(`const ${name} = (${parameters}) => ${value}${end}`, `${name} = lambda a, b: ${value}`),
          values(place.helpers),
        ),
      ],
      [2, fill((body) => define(name, body), blocks({ ...place, isQuiet: true }))],
      [2, fill((body) => define(name, locals + body), blocks(place))],
    );
  });
  const main = blocks({ depth: 3, inLoop: false, helpers: HELPERS });
  const globals = [
    'total = 5',
    'count = 6',
    'item = 7',
    'shared = 8',
    'later = []',
    ...(isPython ? [] : ['late = 9']),
  ];

  return fill(
    (first, second, ...definitions) =>
      [
        globals.map((global) => say('let ', '') + global + end).join('\n'),
        say(`const run = (task) => log(task())${end}`, 'run = lambda task: log(task())'),
        ...definitions,
        define('early', locals + first),
        define('main', `${locals}${say('', 'item = shared = 3\n')}${second}`),
        say(`exports.all = [early, main]${end}\n`, 'all = [early, main]\n'),
      ].join('\n\n'),
    main,
    main,
    ...helpers,
  );
}
