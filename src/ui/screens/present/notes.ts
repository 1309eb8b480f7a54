import * as z from 'zod';
import { Remembered } from '../../../app/remembered.svelte.ts';
import { SLIDES, type SlideName } from './deck.ts';

const written = new Remembered('dowser.notes', z.record(z.string(), z.string()), {}).followingOtherTabs();

export function notesOn(slide: SlideName): string {
  return written.value[slide] ?? SLIDES[slide].notes;
}

export function writeNotes(slide: SlideName, text: string): void {
  written.value = { ...written.value, [slide]: text };
}
