import type { Attachment } from 'svelte/attachments';
import { isDialogOpen } from '../../components/dialogs.ts';

export type TalkCommand =
  | 'next'
  | 'previous'
  | 'next-slide'
  | 'previous-slide'
  | 'first'
  | 'last'
  | 'full-screen'
  | 'blank'
  | 'notes'
  | 'leave';

/** A clicker sends PageUp and PageDown, and a full stop or B for a blank screen. */
const KEYS: Record<string, TalkCommand> = {
  ArrowRight: 'next',
  PageDown: 'next',
  ' ': 'next',
  ArrowLeft: 'previous',
  PageUp: 'previous',
  ArrowDown: 'next-slide',
  ArrowUp: 'previous-slide',
  Home: 'first',
  End: 'last',
  f: 'full-screen',
  n: 'notes',
  b: 'blank',
  '.': 'blank',
  Escape: 'leave',
};

const MIN_SWIPE = 50;
/** A page keeps its last lines in sight, and is not turned for the sake of a margin. */
const PAGE_SHARE = 0.85;
const MIN_PAGE = 24;

export function commandFor({
  key,
  target,
  altKey,
  ctrlKey,
  metaKey,
}: KeyboardEvent): TalkCommand | undefined {
  if (altKey || ctrlKey || metaKey || isDialogOpen()) return undefined;
  // Not by instanceof, since the notes have a window of their own.
  const isIn = (selector: string) => Boolean((target as Partial<Element> | null)?.closest?.(selector));
  // A slider keeps its arrows, but a clicker must work wherever the focus is.
  if (isIn('input, select, textarea') && !key.startsWith('Page')) return undefined;
  if (key === ' ' && isIn('button, summary')) return undefined;
  if (/^Arrow(Up|Down)$/.test(key) && isIn('[data-scrolls]')) return undefined;
  return KEYS[key.length === 1 ? key.toLowerCase() : key];
}

/** A control that is clicked would keep the focus, and with it the space bar or the arrows. */
export function releaseFocus(): void {
  const focused = document.activeElement;
  const isTypedIn = focused?.matches('input:not([type=range], [type=checkbox], [type=radio])');
  if (focused instanceof HTMLElement && !isTypedIn && !isDialogOpen()) focused.blur();
}

/** So that a clicker reads a long issue to its end. False if there is no more of it that way. */
export function turnPage(direction: 1 | -1): boolean {
  const text = document.querySelector('[data-scrolls]');
  if (!text) return false;
  const left = direction === 1 ? text.scrollHeight - text.clientHeight - text.scrollTop : text.scrollTop;
  text.scrollBy(0, direction * text.clientHeight * PAGE_SHARE);
  return left > MIN_PAGE;
}

export function swipes(obey: (command: TalkCommand) => void): Attachment<HTMLElement> {
  return (element) => {
    let start: PointerEvent | undefined;
    const ending = new AbortController();
    const { signal } = ending;
    const begin = (event: PointerEvent) => {
      const isOnControl =
        event.target instanceof Element && event.target.closest('input, dialog, pre') !== null;
      start = event.pointerType === 'mouse' || isOnControl ? undefined : event;
    };
    const finish = ({ x, y }: PointerEvent) => {
      const [across, down] = start ? [x - start.x, y - start.y] : [0, 0];
      if (Math.abs(across) > Math.max(MIN_SWIPE, Math.abs(down))) obey(across < 0 ? 'next' : 'previous');
    };
    element.addEventListener('pointerdown', begin, { signal });
    element.addEventListener('pointerup', finish, { signal });
    return () => ending.abort();
  };
}
