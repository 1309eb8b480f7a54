import { mount, unmount } from 'svelte';
import Notes from './Notes.svelte';
import type { Talk } from './talk.svelte.ts';

/** The speaker's notes, in a second window for the laptop's screen. Gives nothing if the browser refuses one. */
export function openNotes(talk: Talk, onkeydown: (event: KeyboardEvent) => void): Window | undefined {
  const popup = window.open('', '_blank', 'popup,width=560,height=440');
  if (!popup) return undefined;
  const { head, body } = popup.document;
  popup.document.title = 'Notes · Dowser';
  for (const { cssRules } of document.styleSheets) {
    // As text, since the service worker may not answer for this window. So it could not fetch a font either.
    const rules = [...cssRules].filter((rule) => !(rule instanceof CSSFontFaceRule));
    const style = head.appendChild(document.createElement('style'));
    style.textContent = rules.map(({ cssText }) => cssText).join('');
  }
  const notes = mount(Notes, { target: body, props: { talk } });
  popup.addEventListener('keydown', onkeydown);
  popup.addEventListener('pagehide', () => void unmount(notes));
  return popup;
}
