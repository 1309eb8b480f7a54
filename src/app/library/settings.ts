import { ownModels } from '../models/own-models.ts';
import { ownExplorers } from '../own-explorers.ts';

/** Named one by one, so that nothing gets into a backup by accident. None of them holds a key. */
const KEYS = [
  'dowser.theme',
  'dowser.settings',
  'dowser.issue',
  'dowser.model',
  'dowser.endpoint',
  'dowser.encoders',
  'dowser.prices',
  'dowser.play',
  'dowser.playWith',
  'dowser.notes',
  'dowser.address',
  'dowser.pair',
  'dowser.pairTasks',
  'dowser.classScope',
  'dowser.exams',
  'dowser.emphasis',
];

export type StoredSettings = Record<string, string>;

export function readSettings(): StoredSettings {
  const set = KEYS.flatMap((key) => {
    const value = localStorage.getItem(key);
    return value === null ? [] : [[key, value] as const];
  });
  return { ...Object.fromEntries(set), ...ownExplorers.entries(), ...ownModels.entries() };
}

/** A setting that was made in this browser stays. Gives the number of those that were not. */
export function addSettings(restored: StoredSettings): number {
  const unset = Object.entries(restored).filter(
    ([key]) => KEYS.includes(key) && localStorage.getItem(key) === null,
  );
  for (const [key, value] of unset) localStorage.setItem(key, value);
  return unset.length + ownModels.restore(restored);
}
