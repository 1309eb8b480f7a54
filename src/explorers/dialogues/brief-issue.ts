import type { EventOf } from '../../trace/events.ts';
import { cutIssue } from '../cut-issue.ts';

/** Roughly what a tokenizer makes one token of: part of a word, a few marks, a line end, a digit, a Chinese character. */
const TOKEN = /[A-Z]?[a-z]{1,7}|[A-Z]{1,3}|[!-/:-@[-`{-~]{1,2}|\n+| {2,}|\S/gu;
const MOST_CHARACTERS_A_TOKEN = 5;

/** What costs many tokens and tells a model nothing. Each is bounded, so that a huge log is read only once. */
const TEMPLATE_COMMENT = /^<!--[^]{0,2000}?-->/gm;
const IMAGE = /!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<img [^>\n]{0,500}>/g;
const ADDRESS_WITH_QUERY = /(https?:\/\/[^\s?)]{1,200})\?[^\s)]{40,}/g;

/** Closer than a count of characters, which is out by a factor of four between English and a log or Chinese. */
export function countTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

/** An issue without its template's comments, images, long queries and blank lines, and cut to about `maxTokens`. */
export function briefIssue(
  issue: string,
  maxTokens: number,
): { text: string } & Pick<EventOf<'prompt'>, 'cut'> {
  const bare =
    issue.replace(TEMPLATE_COMMENT, '').replace(IMAGE, '').replace(ADDRESS_WITH_QUERY, '$1').trim() || issue;
  const whole = bare
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

  let text = cutIssue(whole, maxTokens * MOST_CHARACTERS_A_TOKEN);
  for (let tokens = countTokens(text); tokens > maxTokens; tokens = countTokens(text)) {
    text = cutIssue(whole, Math.floor((0.95 * text.length * maxTokens) / tokens));
  }
  return { text, cut: text === whole ? undefined : { kept: text.length, total: issue.length } };
}
