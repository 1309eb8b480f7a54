import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting, syntaxTree } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import '../../components/code/code.css';
import { membersOf, signatureOf } from './context-help.ts';

export function createEditor(
  parent: HTMLElement,
  code: string,
  onchange: (code: string) => void,
): EditorView {
  return new EditorView({
    parent,
    doc: code,
    extensions: [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      javascript({ typescript: true }),
      javascriptLanguage.data.of({ autocomplete: completeContext }),
      hoverTooltip(helpAt),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      keymap.of([
        // It is the screen's shortcut for Run, and must not add a line.
        { key: 'Mod-Enter', run: () => true },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ 'aria-label': 'Script', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onchange(state.doc.toString())),
    ],
  });
}

/** Marks the line that a run's message starts with, if it names one. */
export function showProblem(editor: EditorView, problem = ''): void {
  const { state } = editor;
  const [, number, message = ''] = /^Line (\d+): (.*)$/s.exec(problem) ?? [];
  if (!(Number(number) >= 1 && Number(number) <= state.doc.lines))
    return editor.dispatch(setDiagnostics(state, []));
  const { from, to, text } = state.doc.line(Number(number));
  const diagnostic = { from: from + Math.max(0, text.search(/\S/)), to, severity: 'error' as const, message };
  editor.dispatch(setDiagnostics(state, [diagnostic]), { effects: EditorView.scrollIntoView(from) });
}

/** The context's names that could stand at a place in the code. */
function namesAt(state: EditorState, start: number) {
  if (/Comment|String/.test(syntaxTree(state).resolveInner(start, 1).name)) return [];
  const before = state.sliceDoc(state.doc.lineAt(start).from, start);
  return membersOf(/(\w*)\s*\.\s*$/.exec(before.replace(/\.\.\.$/, ''))?.[1]);
}

function completeContext(context: CompletionContext): CompletionResult | null {
  const { from = context.pos } = context.matchBefore(/\w+/) ?? {};
  if (from === context.pos && !context.explicit && !context.matchBefore(/\w\./)) return null;
  const options = namesAt(context.state, from).map(({ name, parameters, gives }) => ({
    label: name,
    detail: parameters === undefined ? undefined : `(${parameters})`,
    info: gives,
    boost: 1,
  }));
  return { from, options, validFor: /^\w*$/ };
}

function helpAt({ state }: EditorView, at: number) {
  const word = state.wordAt(at);
  const help =
    word && namesAt(state, word.from).find(({ name }) => name === state.sliceDoc(word.from, word.to));
  if (!word || !help) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'help' });
  dom.append(Object.assign(document.createElement('code'), { textContent: signatureOf(help) }), help.gives);
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}
