import type { Expression } from '../expression.ts';
import type { Entity } from '../graph.ts';
import type { Language, ModuleResolver } from '../languages/language.ts';
import type { Outline, Scope } from '../outline.ts';

export interface NumberedEntity extends Entity {
  /** Its place among the graph's entities. */
  number: number;
}

/** What the languages of one family share across a snapshot. */
export interface Family {
  global: Holder;
  resolver: ModuleResolver | undefined;
  /** The definitions that a guess may choose from, by their last name. */
  candidates: Map<string, Frame[]>;
}

export interface SourceFile {
  path: string;
  /** That of its entity. */
  number: number;
  language: Language;
  family: Family;
  outline: Outline;
  /** One for each of the outline's scopes. */
  frames: Frame[];
  /** The outline's modules, each resolved on first use. */
  modules: (Value | undefined)[];
}

/** A scope, placed in its file. */
export interface Frame {
  scope: Scope;
  file: SourceFile;
  parent: Frame | undefined;
  names: Map<string, Slot> | undefined;
  /** The innermost entity, which is where this scope's edges start. */
  entity: NumberedEntity;
  /** What this scope is the body of, or one body of. */
  holder: Holder | undefined;
}

/** All that is bound to one name in one place. */
export interface Slot {
  sources: { expression: Expression; frame: Frame }[];
  value?: Value | 'pending';
}

/** Something with members: a class, a function, a namespace, an object. */
export interface Holder {
  kind: 'class' | 'function' | 'object' | 'namespace';
  entity?: NumberedEntity;
  /** The scopes that it is written in, which may lie in several files. */
  bodies: Frame[];
  members?: Map<string, Slot>;
  /** For a namespace, those in it and the one around it. */
  inner?: Map<string, Holder>;
  outer?: Holder;
}

/** With every field, so that all holders have one shape. */
export function newHolder(kind: Holder['kind'], entity?: NumberedEntity, outer?: Holder): Holder {
  return { kind, entity, bodies: [], members: undefined, inner: undefined, outer };
}

export interface Module {
  kind: 'module';
  path: string;
  family: Family;
  /** Missing for a directory, and for a file in no known language. */
  top: Frame | undefined;
}

export type Value =
  | Holder
  | Module
  | { kind: 'instance' | 'super'; of: Holder }
  | { kind: 'external' }
  /** `rivals` are definitions of one name in one place: overloads, or a version for each platform. */
  | { kind: 'unknown'; rivals?: readonly NumberedEntity[] };

export const EXTERNAL_VALUE: Value = { kind: 'external' };
export const UNKNOWN_VALUE: Value = { kind: 'unknown' };

export function isHolder(value: Value): value is Holder {
  return 'bodies' in value;
}

/** More than are ever guessed. Keeping all of a thousand `main` functions would be quadratic. */
const MAX_RIVALS = 10;

/** The value of a name that has two which differ. If both are definitions, either may be guessed. */
export function rivalry(first: Value, second: Value): Value {
  const [earlier, later] = [definitionsOf(first), definitionsOf(second)];
  if (earlier.length === 0 || later.length === 0) return UNKNOWN_VALUE;
  return { kind: 'unknown', rivals: [...new Set([...earlier, ...later])].slice(0, MAX_RIVALS) };
}

function definitionsOf(value: Value): readonly NumberedEntity[] {
  if (value.kind === 'unknown') return value.rivals ?? [];
  return isHolder(value) && value.entity ? [value.entity] : [];
}
