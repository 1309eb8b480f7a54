import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sieveFor } from '../../../src/shell/matching/sieve.ts';
import { createShell } from '../../../src/shell/shell.ts';
import { Snapshot } from '../../../src/snapshot/snapshot.ts';

const lettersOf = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...'abc'), minLength, maxLength, size: 'max' });

it('passes just the texts that hold a needle', () => {
  const needleLists = fc.array(lettersOf(3, 6), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(needleLists, lettersOf(0, 40), (needles, text) => {
      expect(sieveFor(needles)(Buffer.from(text))).toBe(needles.some((needle) => text.includes(needle)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it.each(['grep -rl café-noir', 'rg -l café-noir', 'grep -rli CAFÉ-NOIR'])(
  '%s finds the text in every encoding',
  async (command) => {
    const text = 'un café-noir\n';
    const snapshot = Snapshot.of([
      ['be', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
      ['latin', Buffer.from(text, 'latin1')],
      ['le', Buffer.from(text, 'utf16le')],
      ['other', Buffer.from('un thé-noir\n')],
      ['utf8', Buffer.from(text)],
    ]);
    expect((await createShell(snapshot).exec(command)).stdout).toBe('be\nlatin\nle\nutf8\n');
  },
);
