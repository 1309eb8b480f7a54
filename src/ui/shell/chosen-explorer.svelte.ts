import * as z from 'zod';
import { ownExplorers } from '../../app/own-explorers.ts';
import { Remembered } from '../../app/remembered.svelte.ts';
import {
  explorerNameSchema,
  ownExplorer,
  settingsToRun,
  type OwnExplorer,
} from '../../experiments/own-explorer.ts';
import { configured } from '../../explorers/fields.ts';
import { checkSettings, DEFAULT_EXPLORER, findExplorer } from '../../explorers/index.ts';
import { settingsSchema, type Settings } from '../../explorers/settings.ts';
import type { RunSpec } from '../../trace/spec.ts';
import type { Router } from './router.svelte.ts';

const setupSchema = z.object({ explorer: z.string(), settings: settingsSchema }).superRefine(checkSettings);

/** The explorer that the address names, built in or the user's own, with its settings. */
export class ChosenExplorer {
  /** By the explorer's name. Those of a saved explorer are changes that have not been saved. */
  readonly #edits = new Remembered(
    'dowser.settings',
    z.record(z.string(), settingsSchema),
    {},
  ).followingOtherTabs();

  readonly own = $derived.by(() => ownExplorers.get(this.router.view.explorer));
  readonly #builtIn = $derived.by(() => {
    const wanted = this.own?.explorer ?? this.router.view.explorer;
    // A run may be of a saved explorer that is not here, and then the one that it was based on stands in.
    return (
      findExplorer(wanted) ??
      findExplorer(this.shownRun()?.savedAs && this.shownRun()?.explorer) ??
      DEFAULT_EXPLORER
    );
  });
  readonly name = $derived.by(() => this.own?.name ?? this.#builtIn.name);
  readonly explorer = $derived.by(() => configured(this.#builtIn, this.settings));

  constructor(
    private readonly router: Router,
    private readonly shownRun: () => RunSpec | undefined,
  ) {}

  get settings(): Settings {
    const stored = Object.hasOwn(this.#edits.value, this.name) ? this.#edits.value[this.name] : undefined;
    // Another version may have left settings that this one cannot use.
    const edits = setupSchema.safeParse({ explorer: this.#builtIn.name, settings: stored }).data?.settings;
    return this.own ? settingsToRun(this.own, edits) : (edits ?? {});
  }

  set settings(settings: Settings) {
    this.#edits.value = { ...this.#edits.value, [this.name]: { ...settings, savedAs: undefined } };
  }

  /** Keeps the changes to the saved explorer on show. */
  save(): void {
    this.#saveUnder(this.name);
  }

  /** Moves the changes on show to a new explorer, and chooses that. */
  saveAs(typed: string): void {
    const name = freeName(typed);
    this.#saveUnder(name);
    this.#dropEdits(name);
    this.router.adjust({ explorer: name });
  }

  /** Keeps one from a link or a run, under another name if its own is taken. Gives the name. */
  keep(own: OwnExplorer): string {
    const isNew = !ownExplorers.get(ownExplorers.nameFor(own));
    const { name } = ownExplorers.add(own);
    if (isNew) this.#dropEdits(name);
    return name;
  }

  rename(own: OwnExplorer, typed: string): void {
    if (typed.trim() === own.name) return;
    const name = freeName(typed);
    ownExplorers.put({ ...own, name });
    this.#dropEdits(name);
    const edits = Object.entries(this.#edits.value);
    this.#edits.value = Object.fromEntries(
      edits.map(([key, value]) => [key === own.name ? name : key, value]),
    );
    if (this.name === own.name) this.router.adjust({ explorer: name });
    ownExplorers.remove(own.name);
    void import('../../store/versions.ts').then(({ moveVersions }) => moveVersions(own.name, name));
  }

  delete({ name, explorer }: OwnExplorer): void {
    if (this.name === name) this.router.adjust({ explorer });
    ownExplorers.remove(name);
    this.#dropEdits(name);
  }

  #saveUnder(name: string): void {
    ownExplorers.put(ownExplorer(name, { explorer: this.explorer.name, settings: this.settings }));
    this.#dropEdits(this.name);
  }

  #dropEdits(name: string): void {
    this.#edits.value = Object.fromEntries(Object.entries(this.#edits.value).filter(([key]) => key !== name));
  }
}

/** Throws with the reason why a name cannot be had. */
function freeName(typed: string): string {
  const { data: name, error } = explorerNameSchema.safeParse(typed);
  if (name === undefined) throw new Error(error.issues[0]?.message);
  if (ownExplorers.has(name)) throw new Error(`You already have an explorer named ${name}.`);
  return name;
}
