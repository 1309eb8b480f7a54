import { execFileSync } from 'node:child_process';
import { compileFunction } from 'node:vm';
import { transformWithOxc } from 'vite';
import type { Language } from './programs.ts';

const INPUTS = [0, 1, 2].flatMap((a) => [0, 1, 3].map((b) => [a, b]));

export const NOT_A_PROGRAM = 'not a program';

const PYTHON_RUNNER = `
import json, sys, warnings
warnings.simplefilter("ignore")

def behaviour(source, inputs):
    events = []
    def log(value, *others):
        events.append(repr((value, *others)))
        return value
    module = {"log": log}
    try:
        exec(source, module)
    except SyntaxError:
        return "${NOT_A_PROGRAM}"
    for function in module["all"]:
        for a, b in inputs:
            module["later"].clear()
            try:
                events.append(f"returned {function(a, b)!r}")
            except Exception as error:
                events.append(f"threw {type(error).__name__}")
    return "\\n".join(events)

sources, inputs = json.load(sys.stdin)
json.dump([behaviour(source, inputs) for source in sources], sys.stdout)
`;

/** For each program, all that it logs, returns and throws over a grid of inputs. */
export async function behavioursOf(language: Language, sources: string[]): Promise<string[]> {
  if (language === 'py') {
    const input = JSON.stringify([sources, INPUTS]);
    return JSON.parse(
      execFileSync('python3', ['-c', PYTHON_RUNNER], { input, maxBuffer: 1e9, encoding: 'utf8' }),
    );
  }
  const compiled = language === 'js' ? sources : await Promise.all(sources.map(withoutTypes));
  return compiled.map(behaviourOfScript);
}

function withoutTypes(source: string): Promise<string> {
  return transformWithOxc(source, 'program.ts', { sourcemap: false }).then(
    ({ code }) => code,
    () => NOT_A_PROGRAM,
  );
}

function behaviourOfScript(source: string): string {
  const events: string[] = [];
  const exports = { all: [] as ((...inputs: number[]) => unknown)[] };
  const log = (...values: unknown[]) => (events.push(JSON.stringify(values)), values[0]);
  let load;
  try {
    load = compileFunction(source, ['exports', 'log']);
  } catch {
    return NOT_A_PROGRAM;
  }
  load(exports, log);
  for (const entry of exports.all) {
    for (const inputs of INPUTS) {
      try {
        events.push(`returned ${String(entry(...inputs))}`);
      } catch (error) {
        events.push(`threw ${(error as Error).name}`);
      }
    }
  }
  return events.join('\n');
}
