const BYTE_ORDER_MARK = '\uFEFF';
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A parser and a runtime may disagree on whether these end a line. NUL is kept for `Draft`'s own use. */
const ODD_BREAK = /[\r\f\0\u2028\u2029]/;

interface EditableText {
  /** With `\n` between lines, and no byte-order mark. */
  text: string;
  /** Puts back the file's own mark and line endings. */
  encode(text: string): Uint8Array;
}

/** `undefined` unless the file can be written back byte for byte: UTF-8, with one kind of line ending. */
export function editableText(bytes: Uint8Array): EditableText | undefined {
  let written: string;
  try {
    written = utf8.decode(bytes);
  } catch {
    return undefined;
  }
  const mark = written.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const newline = written.includes('\r\n') ? '\r\n' : '\n';
  const restore = (text: string) => mark + text.replaceAll('\n', newline);

  const text = written.slice(mark.length).replaceAll(newline, '\n');
  if (ODD_BREAK.test(text) || restore(text) !== written) return undefined;
  return { text, encode: (edited) => new TextEncoder().encode(restore(edited)) };
}
