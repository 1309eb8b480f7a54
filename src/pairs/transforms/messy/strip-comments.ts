import type { SyntaxNode } from '../../syntax-node.ts';
import type { Draft } from '../code/draft.ts';
import { replacing, type Edit } from '../code/spans.ts';
import type { Transform } from '../transform.ts';

/** Comments that a compiler, a bundler or a checker reads, and licences. */
const READ_BY_TOOLS = new RegExp(
  [
    /^#!|^#.*coding[:=]|^#\s*(type|pragma|cython|distutils):|\bnoqa\b/,
    /^\/\*!|^\/\/\/ *<|^\/\/[#@] *source|@(ts-|jsx|flow|license|preserve|vite-ignore)|[#@]__[A-Z_]+__/,
    /\bwebpack[A-Z]\w*:|^\/[/*]\s*(eslint|(istanbul|[cv]8) ignore)|SPDX-License|Copyright/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export const stripComments: Transform = {
  name: 'strip-comments',
  label: 'Strip comments',
  meaning:
    'Removes comments, but not docstrings or pragmas. It removes search terms, so it is off by default.',
  direction: 'messy',
  dose: 0,
  // Two comments on one line may both claim the space between them.
  passes: 3,
  sites: (draft) =>
    draft.nodes
      .filter((node) => node.isComment && !READ_BY_TOOLS.test(node.text))
      .map((comment) => ({ at: comment, edits: [removal(comment, draft)] })),
};

function removal(comment: SyntaxNode, { layout, text }: Draft): Edit {
  const before = text.slice(layout.lineStart(comment.start), comment.start);
  const after = text.slice(comment.end, layout.lineEnd(comment.end));
  if (after.trim() === '') {
    if (before.trim() === '') return layout.removeLines(comment);
    return { start: comment.start - (before.length - before.trimEnd().length), end: comment.end, text: '' };
  }
  // A comment keeps two words apart, and one with a line break in it can end a statement.
  if (comment.text.includes('\n')) return replacing(comment, '\n');
  const end = comment.end + (after.length - after.trimStart().length);
  return { start: comment.start, end, text: /(^|[\s([{,])$/.test(before) ? '' : ' ' };
}
