// A ranking in words. Its paths and reasons quote the repository and the issue, which anyone may have written.
import type { Located, LocatedFile } from './locate.ts';

/** Past these, a file is listed without its reasons. */
const EXPLAINED = 5;

/** For a terminal or a coding agent. Editors and terminals open `path:line` at a click. */
export function plainRanking({ ranking }: Located, maxReasons = Infinity): string {
  const lines = ranking.flatMap((file, at) => {
    const [place, name] = [placeOf(file), nameOf(file)];
    const head = [`${at + 1}.`.padStart(3), chanceOf(file)?.padStart(4), place, name]
      .filter(Boolean)
      .join('  ');
    return [head, ...reasonsOf(file, at, maxReasons).map((reason) => `${' '.repeat(11)}${reason}`)];
  });
  return lines.map(inOneLine).join('\n');
}

/** For GitHub. Whatever is quoted is set as code, where it can mention nobody, link nowhere and show no picture. */
export function markdownRanking({ ranking }: Located, linkTo: (file: LocatedFile) => string): string {
  const items = ranking.flatMap((file, at) => {
    const name = nameOf(file);
    const head = [`[${asCode(placeOf(file))}](${linkTo(file)})`, name && asCode(name), chanceOf(file)];
    return [
      `${at + 1}. ${head.filter(Boolean).join(' · ')}`,
      ...reasonsOf(file, at).map((reason) => `   - ${asCode(reason)}`),
    ];
  });
  return items.join('\n');
}

function placeOf({ path, line }: LocatedFile): string {
  return line === undefined ? path : `${path}:${line}`;
}

function nameOf({ path, entity }: LocatedFile): string | undefined {
  return entity?.slice(path.length + 1);
}

function chanceOf({ probability }: LocatedFile): string | undefined {
  if (probability === null) return undefined;
  return probability < 0.005 ? '<1%' : `${Math.min(99, Math.round(probability * 100))}%`;
}

function reasonsOf({ reasons }: LocatedFile, at: number, most = Infinity): string[] {
  return reasons.slice(0, at < EXPLAINED ? most : 0).map(({ text }) => text);
}

/** A control character could rewrite a terminal's screen, or start a line of its own. */
function inOneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
}

/** The word joiner is for mail and chat programs, which show a comment without its formatting. */
function asCode(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence} ${inOneLine(text).replaceAll('@', '@\u2060')} ${fence}`;
}
