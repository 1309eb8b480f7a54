import {
  CALL,
  ENTERED,
  type Expression,
  EXTERNAL,
  GLOBAL,
  lastDotOf,
  MODULE,
  OWN_CLASS,
  OWN_MODULE,
  SCOPE,
  SUPER,
  UNKNOWN,
} from '../expression.ts';
import { EXPORTED, isTypeBody, WHOLE_MODULE } from '../outline.ts';
import { directoryOf } from '../paths.ts';
import { Lineages } from './lineages.ts';
import {
  EXTERNAL_VALUE,
  type Frame,
  type Holder,
  isHolder,
  type Module,
  rivalry,
  type Slot,
  UNKNOWN_VALUE,
  type Value,
} from './model.ts';
import { Modules } from './modules.ts';
import { namesOf, type Program } from './program.ts';

/** Aliases and re-exports that go deeper are left unknown, well before the stack overflows. */
const MAX_DEPTH = 100;

/** Works out what expressions stand for, through scopes, classes and imports. It never guesses. */
export class Evaluator {
  readonly modules: Modules;
  readonly lineages = new Lineages((base, frame) => this.unwrap(this.evaluate(base, frame)));
  #provisional: Slot[] | undefined;
  #depth = 0;

  constructor(program: Program) {
    this.modules = new Modules(program);
  }

  evaluate(expression: Expression, frame: Frame): Value {
    const dot = lastDotOf(expression);
    if (dot < 0) return this.lookup(expression, frame) ?? UNKNOWN_VALUE;
    if (this.#depth >= MAX_DEPTH) return UNKNOWN_VALUE;
    this.#depth++;
    const object = this.evaluate(expression.slice(0, dot), frame);
    const value = this.#step(object, expression.slice(dot + 1), frame);
    this.#depth--;
    return value ?? UNKNOWN_VALUE;
  }

  /** `undefined` when nothing binds the name. */
  lookup(name: string, start: Frame): Value | undefined {
    if (name.startsWith('<')) return this.#special(name, start);
    const { implicitSelf, classBodySeesMembers, explicitExports, builtins } = start.file.language;
    let fallback: Value | undefined;
    for (let frame: Frame | undefined = start; frame; frame = frame.parent) {
      const { scope, holder } = frame;
      const isType = isTypeBody(scope);
      if (isType && !implicitSelf && !(classBodySeesMembers && frame === start)) continue;
      const slot = namesOf(frame)?.get(name);
      // In `rate = rate`, the second is the one further out.
      let found = slot && slot.value !== 'pending' ? this.#valueOf(slot) : undefined;
      if (found) return found;
      if (holder?.kind === 'namespace') found = this.#inOwnNamespace(holder, name, start);
      else if (holder && isType && implicitSelf) found = this.member(holder, name);
      if (!found && scope.wildcards && !explicitExports)
        found = this.#throughWildcards(frame, name, new Set());
      // An external base or wildcard may have any name, but one that is seen further out is likelier.
      if (found === EXTERNAL_VALUE) fallback = found;
      else if (found) return found;
      for (let outer = holder?.outer; outer && outer !== frame.parent?.holder; outer = outer.outer) {
        if ((found = this.member(outer, name))) return found;
      }
    }
    return builtins.has(name) ? EXTERNAL_VALUE : fallback;
  }

  /** `undefined` when the value has no such member that can be seen. */
  member(value: Value, name: string, seen?: Set<Module>): Value | undefined {
    switch (value.kind) {
      case 'unknown':
        return undefined;
      case 'external':
        return value;
      case 'module':
        return this.#exported(value, name, seen);
      case 'namespace': {
        const slot = value.members?.get(name);
        return slot && slot.value !== 'pending' ? this.#valueOf(slot) : value.inner?.get(name);
      }
      case 'instance':
        return this.#inherited(value.of, name, 0);
      case 'super':
        return this.#inherited(value.of, name, 1);
      default:
        return this.#inherited(value, name, 0);
    }
  }

  /** A module that exports one thing as its whole is that thing, when it is called or extended. */
  unwrap(value: Value): Value {
    for (let hops = 0; value.kind === 'module' && hops < MAX_DEPTH; hops++) {
      const whole = value.top && namesOf(value.top)?.get(EXPORTED + WHOLE_MODULE);
      if (!whole) break;
      value = this.#valueOf(whole);
    }
    return value;
  }

  /** Runs a step that gives types more members, then forgets what it worked out without them. */
  provisionally(step: () => void): void {
    this.#provisional = [];
    step();
    for (const slot of this.#provisional) slot.value = undefined;
    this.#provisional = undefined;
    this.lineages.forget();
  }

  #step(object: Value, step: string, frame: Frame): Value | undefined {
    if (step === CALL) return this.#resultOf(object);
    return step === ENTERED ? this.#entered(object, frame) : this.member(object, step);
  }

  /** Most context managers give themselves, so that is assumed unless an annotation names a class. */
  #entered(manager: Value, { file }: Frame): Value | undefined {
    if (manager.kind !== 'instance') return undefined;
    for (const name of file.language.enterMethods ?? []) {
      const method = this.member(manager, name);
      const result = method && this.#resultOf(method);
      if (result?.kind !== 'instance') continue;
      // A base that is annotated with its own name still gives the subclass's instance.
      return this.lineages.of(manager.of).ancestors.includes(result.of) ? manager : result;
    }
    return manager;
  }

  #inOwnNamespace(namespace: Holder, name: string, { file }: Frame): Value | undefined {
    const found = this.member(namespace, name);
    if (found?.kind !== 'unknown' || !file.language.prefersOwnDirectory) return found;
    const directory = directoryOf(file.path);
    const sources = namespace.members?.get(name)?.sources ?? [];
    const [near, rival] = sources.filter(({ frame }) => directoryOf(frame.file.path) === directory);
    return near && !rival ? this.evaluate(near.expression, near.frame) : found;
  }

  #special(head: string, frame: Frame): Value {
    if (head === OWN_CLASS) return this.#ownClass(frame);
    if (head === UNKNOWN) return UNKNOWN_VALUE;
    if (head === EXTERNAL) return EXTERNAL_VALUE;
    if (head === GLOBAL) return frame.file.family.global;
    if (head === SUPER) {
      const own = this.#ownClass(frame);
      return isHolder(own) ? { kind: 'super', of: own } : UNKNOWN_VALUE;
    }
    if (head === OWN_MODULE) return this.modules.at(frame.file.path, frame.file.family);
    if (head.startsWith(MODULE)) return this.modules.named(frame.file, Number(head.slice(MODULE.length)));
    return frame.file.frames[Number(head.slice(SCOPE.length))]?.holder ?? UNKNOWN_VALUE;
  }

  #ownClass(start: Frame): Value {
    for (let frame: Frame | undefined = start; frame; frame = frame.parent) {
      const rebound = namesOf(frame)?.get(OWN_CLASS);
      if (rebound) return this.#valueOf(rebound);
      const { kind } = frame.scope;
      if (frame.holder && (kind === 'class' || kind === 'extension')) return frame.holder;
    }
    return UNKNOWN_VALUE;
  }

  #resultOf(callee: Value): Value | undefined {
    const value = this.unwrap(callee);
    if (value.kind === 'external' || value.kind === 'object') return value;
    if (value.kind === 'class') return { kind: 'instance', of: value };
    if (value.kind !== 'function') return undefined;
    const returned = value.bodies[0] && namesOf(value.bodies[0])?.get(CALL);
    if (returned) return this.#valueOf(returned);
    // A function that has been given members or bases is a constructor.
    return value.bodies.length > 1 ? { kind: 'instance', of: value } : undefined;
  }

  #inherited(holder: Holder, name: string, skip: number): Value | undefined {
    const own = skip === 0 ? holder.members?.get(name) : undefined;
    if (own) return this.#valueOf(own);
    const { ancestors, hasExternalBase } = this.lineages.of(holder);
    for (const ancestor of ancestors) {
      const slot = ancestor.members?.get(name);
      if (slot) return this.#valueOf(slot);
    }
    return hasExternalBase ? EXTERNAL_VALUE : undefined;
  }

  #exported(module: Module, name: string, seen?: Set<Module>): Value | undefined {
    const { top } = module;
    const explicit = top?.file.language.explicitExports;
    const slot = top && namesOf(top)?.get(explicit ? EXPORTED + name : name);
    // A package that imports its own submodule binds the very name that it is asking for.
    if (slot && slot.value !== 'pending') return this.#valueOf(slot);
    const submodule = this.modules.under(module, name);
    if (submodule || !top) return submodule;
    if (explicit && name === 'default') return module;
    if (seen?.has(module)) return undefined;
    const visited = (seen ?? new Set()).add(module);
    const whole = this.unwrap(module);
    if (whole !== module) return this.member(whole, name, visited);
    return this.#throughWildcards(top, name, visited);
  }

  #throughWildcards(frame: Frame, name: string, seen: Set<Module>): Value | undefined {
    if (this.#depth >= MAX_DEPTH) return undefined;
    this.#depth++;
    let found: Value | undefined;
    for (const slot of this.modules.wildcardsOf(frame)) {
      found = this.member(this.#valueOf(slot), name, seen) ?? found;
      if (found && found !== EXTERNAL_VALUE) break;
    }
    this.#depth--;
    return found;
  }

  #valueOf(slot: Slot): Value {
    if (slot.value === 'pending' || this.#depth >= MAX_DEPTH) return UNKNOWN_VALUE;
    if (slot.value) return slot.value;
    slot.value = 'pending';
    this.#provisional?.push(slot);
    this.#depth++;
    let value = EXTERNAL_VALUE;
    for (const { expression, frame } of decisive(slot.sources))
      value = agreed(value, this.evaluate(expression, frame));
    this.#depth--;
    return (slot.value = value);
  }
}

/** A definition outranks what else is assigned to its name, which is most often a wrapper around it. */
function decisive(sources: Slot['sources']): Slot['sources'] {
  if (sources.length === 1) return sources;
  const definitions = sources.filter(({ expression }) => expression.startsWith(SCOPE));
  return definitions.length > 0 ? definitions : sources;
}

/** A name that is bound twice is known only if both agree, or if one is a fallback for an external. */
function agreed(first: Value, second: Value): Value {
  if (first === second || second.kind === 'external') return first;
  if (first.kind === 'external') return second;
  if ('of' in first && 'of' in second && first.of === second.of) return first;
  if (!isHolder(first) || !isHolder(second)) return rivalry(first, second);
  // Overloads share an entity, and a function may share its name with a namespace of types.
  if (first.entity && (!second.entity || first.entity === second.entity)) return first;
  if (second.entity && !first.entity) return second;
  return rivalry(first, second);
}
