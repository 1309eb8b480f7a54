const MAX_LINE_LENGTH = 300;
const GAP = '[…]';
/** Frames and errors may take this much of the room, which leaves the rest for the reporter's words. */
const EVIDENCE_SHARE = 0.6;

const STACK_FRAME = /^\s*(at \S.*:\d+|File ".+", line \d+|#\d+ .+|(from )?\S+\.\w{1,5}:\d+)/;
const ERROR_LINE = /\w(Error|Exception)\b|\b(error|exception|fatal|panic(ked)?|traceback)\b.*:/i;

/**
 * Fits an issue into `maxLength` characters. It keeps the title; then error lines and stack frames,
 * from both ends of the issue inwards, since languages differ in which end of a trace matters; then
 * the other lines from the top. Kept lines stay in order, and each gap is marked.
 */
export function cutIssue(issue: string, maxLength: number): string {
  if (issue.length <= maxLength) return issue;
  const lines = issue.trim().split(/\r?\n/);
  const kept = new Map<number, string>();
  const keptTexts = new Set<string>();
  let room = maxLength;

  function keep(at: number, text: string, reserve = 0): boolean {
    // Each line pays for a gap mark after it, unless it joins the line before.
    const cost = text.length + 1 + (kept.has(at - 1) ? 0 : GAP.length + 1);
    if (room - cost < reserve) return false;
    room -= cost;
    kept.set(at, text);
    keptTexts.add(text);
    return true;
  }

  keep(
    0,
    clip(lines[0] ?? '', lines.length === 1 ? maxLength - 10 : Math.min(MAX_LINE_LENGTH, maxLength / 2)),
  );

  const clipped = lines.map((line, at) => ({ at, text: clip(line, MAX_LINE_LENGTH) })).slice(1);
  for (const pattern of [ERROR_LINE, STACK_FRAME]) {
    // Error lines get half of the share, so that a log full of them leaves room for the frames.
    const reserve = maxLength * (1 - (pattern === ERROR_LINE ? EVIDENCE_SHARE / 2 : EVIDENCE_SHARE));
    for (const { at, text } of endsInwards(clipped.filter(({ text }) => pattern.test(text)))) {
      if (!keptTexts.has(text)) keep(at, text, reserve);
    }
  }

  for (const [at, line] of lines.entries()) {
    if (kept.has(at) || keep(at, line)) continue;
    if (room > 40) keep(at, clip(line, room - 10));
    break;
  }

  return lines.flatMap((_, at) => kept.get(at) ?? (kept.has(at - 1) ? GAP : [])).join('\n');
}

export function clip(line: string, length: number): string {
  if (line.length <= length) return line;
  return `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** First, last, second, second to last, and so on. */
function endsInwards<Item>(items: Item[]): Item[] {
  const fromEnd = (at: number) => Math.min(at, items.length - 1 - at);
  return [...items.entries()].sort(([a], [b]) => fromEnd(a) - fromEnd(b)).map(([, item]) => item);
}
