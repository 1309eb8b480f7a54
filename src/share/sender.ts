import * as z from 'zod';

export const MAX_NAME_LENGTH = 100;

/** The name that a sender may put on what they share, as a student does who hands it in. */
export const senderSchema = z.string().max(MAX_NAME_LENGTH).transform(tidyName).optional();

/** On one line, and without the marks that would turn the text beside it round. */
export function tidyName(text: string): string | undefined {
  const words = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').normalize();
  return words.trim().slice(0, MAX_NAME_LENGTH) || undefined;
}
