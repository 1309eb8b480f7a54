import { aligned } from '../../scoring/exports/text.ts';
import { formatCount } from '../../text/format.ts';
import type { Analysis } from './analysis.ts';
import { TRACKS, type PairedRecord } from './record.ts';
import { ADAPTATION, describeRecord, EFFECT_HEADINGS, effectCells, findingOf, notesOn } from './wording.ts';

/** For a terminal. */
export function reportOn(record: PairedRecord, analysis: Analysis): string {
  const tracks = TRACKS.map(
    (name) => `${name} ${analysis.tasks.filter(({ track }) => track === name).length}`,
  );
  const table = aligned([
    ['Mean of a trial', ...EFFECT_HEADINGS],
    ...analysis.effects.map((effect) => [effect.label, ...effectCells(effect)]),
  ]);
  const notes = [...notesOn(record, analysis), record.note, ADAPTATION].filter((note) => note !== undefined);
  return [
    `${record.name}: ${describeRecord(record)}.`,
    `In the table: ${tracks.join(', ')}. Left out: ${formatCount(record.leftOut.length, 'task')}.`,
    '',
    ...table.map((row) => row.join('  ')),
    '',
    findingOf(analysis),
    ...notes.map((note) => `- ${note}`),
  ].join('\n');
}
