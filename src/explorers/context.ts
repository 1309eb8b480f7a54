import type { Edge, Entity } from '../graph/graph.ts';
import type { Encoder } from '../models/encoder.ts';
import type { Model } from '../models/model.ts';
import type { Scouting } from '../search/scout/rank.ts';
import type { History } from '../snapshot/history.ts';
import type { Answer, EventOf } from '../trace/events.ts';
import type { RunSpec } from '../trace/spec.ts';
import type { Chat, Prompt } from './chat.ts';
import type { Action, Player } from './person/player.ts';
import type { Guest } from './scripts/guest.ts';
import type { ToolCall } from './tools/call-tool.ts';

/** Who may answer an explorer's questions. The key is a role, and its type is the kind of model that fills it. */
export interface Models {
  main?: Model;
  /** For a cascade's cheap explorer, which otherwise shares `main`. */
  cheap?: Model;
  encoder?: Encoder;
  player?: Player;
}
export type ModelRole = keyof Models;

/** The input is as a model writes it, such as `{ terms: ['parse'] }`. The output is cut to `maxBytes`, if that is given. */
type GraphTool = (input: ToolCall['input'], maxBytes?: number) => Promise<string>;

/**
 * All that an explorer can do. There is no label in it, and no way to reach one. Each look at the repository and
 * each word with a model becomes an event, so any explorer can be drawn, costed and replayed.
 */
export interface Context {
  readonly issue: string;
  /** Every path in the repository. */
  readonly files: () => Promise<string[]>;
  /** `undefined` for a missing, binary or secret file. */
  readonly read: (path: string) => Promise<string | undefined>;
  /** Runs a read-only command in the repository's root. The output is cut to `maxBytes`, if that is given. */
  readonly sh: (command: string, maxBytes?: number) => Promise<string>;
  readonly graph: Record<'search' | 'traverse' | 'retrieve', GraphTool> & {
    /** A file's own entity, its classes and its functions. Without a path, every entity. */
    entities: (path?: string) => Promise<Entity[]>;
    /** Those that start or end at an entity. Without an id, every edge. */
    edges: (id?: string) => Promise<Edge[]>;
    /** The code of each class or function, or the text of each file. It is empty for any other id. */
    sources: (ids: string[]) => Promise<string[]>;
  };
  /** The source files that best match a text, and the paths of the next 50. `hint` says why there are none. */
  readonly bm25: (
    query: string,
    limit?: number,
  ) => Promise<{
    files: { path: string; score: number; terms: string[] }[];
    runnersUp: string[];
    hint?: string;
  }>;
  /** Scout's ten files for the issue, and the best of their functions: ten, or as many as are asked for. */
  readonly scout: (functionCount?: number) => Promise<Scouting>;
  /** Commits up to the snapshot's, newest first, and never one after it. None if its source had no history. */
  readonly history: () => Promise<History>;
  /** The encoder's vector for each text. Each has length 1, so that the dot product of two is their cosine. */
  readonly embed: (texts: string[]) => Promise<Float32Array[]>;
  /** The language model. `seed` is in place of the run's own. */
  readonly model: { chat: (prompt: Prompt, seed?: number) => Promise<Chat> };
  /** Adds a line to the trace. */
  readonly note: (text: string) => Promise<void>;

  // The rest is for explorers that keep their own rules, as the built-in ones do.

  readonly spec: RunSpec;
  /** Aborts when the run is cancelled or out of time. Every call above then rejects. */
  readonly signal: AbortSignal;
  /** Agent time so far. */
  readonly elapsedMs: () => number;
  /** Runs any tool. Aborting `stop` ends this call, and not the run. */
  readonly call: (call: ToolCall, maxBytes: number, stop?: AbortSignal) => Promise<EventOf<'tool'>>;
  /** Marks the locations that do not exist. With `repair`, first mends those that are only badly written. */
  readonly check: (
    locations: string[],
    how: { level: 'file' | 'function'; repair?: boolean },
  ) => Promise<Answer>;
  /** Adds a finding to the trace that screens know how to draw. */
  readonly record: (finding: EventOf<'shortlist' | 'sample' | 'escalation'>) => Promise<void>;
  /** Loads a user's script into a sandbox of its own. */
  readonly startScript: (code: string) => Promise<Guest>;
  /** Waits for the person's next move. */
  readonly nextMove: () => Promise<Action>;
  /** The same context, with the model and the settings of a cascade's cheap explorer. */
  readonly forCheapStage: () => Context;
}
