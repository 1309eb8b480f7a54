import type { RunEvent } from '../trace/events.ts';

/** How closely a run dealt with a file, in rising order. */
export type Contact = 'seen' | 'read' | 'ranked';

/** The closest contact that a run has had with each file so far. */
export function footprintOf(events: readonly RunEvent[]): Map<string, Contact> {
  const footprint = new Map<string, Contact>();
  for (const event of events) {
    if (event.type === 'shortlist') {
      for (const path of event.files) if (!footprint.has(path)) footprint.set(path, 'seen');
    } else if (event.type === 'lookup') {
      for (const path of event.paths ?? [])
        if (event.what === 'sources' || !footprint.has(path))
          footprint.set(path, event.what === 'sources' ? 'read' : 'seen');
    } else if (event.type === 'tool') {
      for (const path of event.seen) if (!footprint.has(path)) footprint.set(path, 'seen');
      for (const path of event.read) footprint.set(path, 'read');
    } else if (event.type === 'answer') {
      for (const { path, missing } of event.ranking) if (!missing) footprint.set(path, 'ranked');
    }
  }
  return footprint;
}

/** A point in a run: the tool call, counted from 1 (a shortlist comes before any), and the agent time by its end. */
export interface Moment {
  call: number;
  ms: number;
}

/** When each file first came up or was first read, in that order. A file that is read has come up. */
export function firstContacts(events: readonly RunEvent[], contact: 'seen' | 'read'): Map<string, Moment> {
  const firsts = new Map<string, Moment>();
  let call = 0;
  let ms = 0;
  for (const event of events) {
    if (event.type === 'reply') ms += event.ms;
    if (event.type !== 'tool' && event.type !== 'shortlist') continue;
    ms += event.ms;
    if (event.type === 'tool') call++;
    const { read, seen } = event.type === 'tool' ? event : { read: [], seen: event.files };
    for (const path of contact === 'read' ? read : [...read, ...seen]) {
      if (!firsts.has(path)) firsts.set(path, { call, ms });
    }
  }
  return firsts;
}
