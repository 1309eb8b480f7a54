import { diffLines } from 'diff';
import { splitLines } from '../../shell/lines.ts';
import { sum } from '../../text/sum.ts';
import { HERE_DOCUMENT, textIn, type CallInput } from './effects.ts';

const OLD_KEYS = ['old_str', 'old_string', 'oldString', 'oldText'];
const NEW_KEYS = ['new_str', 'new_string', 'newString', 'newText', 'file_text', 'content'];

const PATCH = /^(\*\*\* (Update|Add) File: |diff --git )/m;
const CHANGED_LINE = /^(?!\+\+\+ |--- )[+-]/gm;

/** Beyond this a replacement is counted as all new, since a diff's time grows with the square. */
const MAX_DIFFED_LINES = 2000;

/** The lines that a call adds and removes, given that it edits. One that does not show them counts as one. */
export function linesEditedBy(input: CallInput): number {
  const edits = Array.isArray(input.edits) ? input.edits : [input];
  const replaced = edits.map((edit) =>
    edit && typeof edit === 'object' && !Array.isArray(edit) ? linesReplaced(edit) : 0,
  );
  const scripted = Object.values(input).map((value) => linesInScript(textIn(value) ?? ''));
  return sum(replaced) || sum(scripted) || 1;
}

function linesReplaced(edit: CallInput): number {
  const [before = '', after = ''] = [OLD_KEYS, NEW_KEYS].map((keys) =>
    keys.map((key) => textIn(edit[key])).find((text) => text !== undefined),
  );
  const changes = diffLines(before, after, { ignoreNewlineAtEof: true, maxEditLength: MAX_DIFFED_LINES });
  if (!changes) return splitLines(before).length + splitLines(after).length;
  return sum(changes.map(({ added, removed, count }) => (added || removed ? count : 0)));
}

function linesInScript(script: string): number {
  if (PATCH.test(script)) return script.match(CHANGED_LINE)?.length ?? 0;
  return sum([...script.matchAll(HERE_DOCUMENT)].map(([, , , text = '']) => splitLines(text).length));
}
