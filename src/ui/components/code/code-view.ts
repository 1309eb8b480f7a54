import { LanguageDescription, syntaxHighlighting } from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { EditorState, Text } from '@codemirror/state';
import { Decoration, EditorView, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Span } from '../../../graph/graph.ts';
import { baseName } from '../../../snapshot/paths.ts';
import './code.css';

/** Above the first marked line, in pixels. */
const TOP_MARGIN = 60;

/** By itself, CodeMirror also scrolls all that is around it. */
const scrollOnlyTheCode = EditorView.scrollHandler.of((view, { head }) => {
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - TOP_MARGIN;
  return true;
});

/** A read-only view of a file, open at its marked lines. It draws only the lines in sight, so a file's length costs little. */
export async function createCodeView(
  path: string,
  text: string,
  marked: Span[],
  { scrollsPage }: { scrollsPage: boolean },
): Promise<EditorView> {
  // Offline, a grammar may be missing; the text is still worth showing.
  const language = await LanguageDescription.matchFilename(languages, baseName(path))
    ?.load()
    .catch(() => undefined);
  const doc = Text.of(text.split(/\r?\n/));
  const lineStarts = marked
    .flatMap(({ start, end }) => Array.from({ length: end - start + 1 }, (_, at) => start + at))
    .filter((line) => line <= doc.lines)
    .map((line) => doc.line(line).from);
  const mark = Decoration.line({ class: 'marked' });
  return new EditorView({
    doc,
    scrollTo: EditorView.scrollIntoView(lineStarts[0] ?? 0, { y: 'start', yMargin: TOP_MARGIN }),
    extensions: [
      scrollsPage ? [] : scrollOnlyTheCode,
      lineNumbers(),
      EditorView.decorations.of(
        Decoration.set(
          lineStarts.map((start) => mark.range(start)),
          true,
        ),
      ),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
      syntaxHighlighting(classHighlighter),
      language ?? [],
    ],
  });
}
