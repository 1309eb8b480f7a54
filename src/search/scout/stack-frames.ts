export interface StackFrame {
  path: string;
  line?: number;
  /** The function, perhaps with its class or package before it. */
  name?: string;
}

const PATH = String.raw`(?<path>[^\s"'()<>[\]@]+\.[a-z]{1,4})`;
const LINE = String.raw`(?<line>\d+)`;

/** Python prints the frame that failed last. */
const OUTERMOST_FIRST = [
  String.raw`File "(?<path>[^"]+)", line ${LINE}(?:, in (?<name>\w+))?`,
  // IPython, new and old, and then pytest.
  String.raw`^\s*File \S*?${PATH}:${LINE}\S*, in (?<name>[\w.]+)`,
  String.raw`^\s*(?<path>\S+\.pyc?) in (?<name>\w+)\(`,
  String.raw`^\s*(?<path>\S+\.py):${LINE}:(?: in (?<name>\w+)| \w*$|$)`,
].map((pattern) => new RegExp(pattern));

const INNERMOST_FIRST = [
  // Java names the package, from which the folders follow.
  String.raw`^\s*at (?:\S+/)?(?<folders>(?:[a-z_]\w*\.)*)(?<name>[\w$.<>]+)\(${PATH}:${LINE}\)`,
  // C#, gdb and PHP.
  String.raw`^\s*at (?<name>[^\s(]+)\(.*\) in (?<path>.+):line ${LINE}`,
  String.raw`^\s*#\d+ +(?:0x\w+ in )?(?<name>[\w:~]+).* ${PATH}:${LINE}`,
  String.raw`^\s*#\d+ ${PATH}\(${LINE}\)`,
  // Ruby, Firefox, and then V8, Rust and Go.
  String.raw`^\s*(?:from )?${PATH}:${LINE}:in .(?:.* )?(?<name>[\w#.]+)`,
  String.raw`^\s*(?<name>[\w$.]*)\S* ?@ ?${PATH}(?:\?[^\s:]*)?:${LINE}`,
  String.raw`(?:^\s*|panicked )at (?:'.*', |(?:async |new )?(?<name>[\w$.<>]+)(?: \[.*\])? \()?${PATH}(?:\?[^\s:]*)?:${LINE}`,
  String.raw`^\s+(?<path>\S+\.go):${LINE}(?: \+0x\w+)?\s*$`,
].map((pattern) => new RegExp(pattern));

/** The frame that failed comes first. A line must be of a bounded length, since the patterns backtrack. */
export function stackFramesIn(lines: readonly string[]): { text: string; frame: StackFrame }[] {
  const framesBy = (patterns: RegExp[]) =>
    lines.flatMap((text) => {
      const frame = frameIn(text, patterns);
      return frame ? { text, frame } : [];
    });
  return [...framesBy(OUTERMOST_FIRST).reverse(), ...framesBy(INNERMOST_FIRST)];
}

function frameIn(text: string, patterns: RegExp[]): StackFrame | undefined {
  if (!/\.[a-z]{1,4}(?:["(:?]| in )/.test(text)) return undefined;
  for (const pattern of patterns) {
    const { folders = '', path, line, name } = pattern.exec(text)?.groups ?? {};
    if (path === undefined) continue;
    return { path: folders.replaceAll('.', '/') + path, line: line ? Number(line) : undefined, name };
  }
  return undefined;
}
