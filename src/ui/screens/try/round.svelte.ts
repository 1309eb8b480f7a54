import { prefersReducedMotion } from 'svelte/motion';
import { takeHeadStart } from '../../../app/repository/head-start.ts';
import { Repository } from '../../../app/repository/repository.svelte.ts';
import { attemptsOn, type Attempt } from '../../../app/showcase/attempts.ts';
import type { SetTask } from '../../../app/task-sets.svelte.ts';
import { messageOf } from '../../../text/errors.ts';

/** How many of an explorer's files are shown. */
export const FIRST_GUESSES = 3;
/** Long enough to read a line about an explorer, and to find its files on the map. */
const TURN_MS = 2200;

/** One bug on Try: the visitor guesses, then each explorer does, and then the fix is shown. */
export class Round {
  stage = $state<'guess' | 'watch' | 'fix'>('guess');
  guess = $state<string>();
  attempts = $state.raw<Attempt[]>([]);
  problem = $state<string>();
  /** How many explorers have had their turn. */
  turns = $state(0);
  /** The one on the map: the latest, until the visitor picks another. */
  onMap = $derived(this.attempts[this.turns - 1]);

  readonly repository: Repository;

  /** To be made by a component, whose end is the worker's. */
  constructor(readonly task: SetTask) {
    this.repository = new Repository(task.row.snapshot ?? '', { tools: takeHeadStart() });
    $effect(() => () => this.repository.close());

    attemptsOn(task.reference.id).then(
      (attempts) => (this.attempts = attempts),
      (error: unknown) => (this.problem = messageOf(error)),
    );

    // The graph says where the changed function is. If it cannot be built, the fix's panel says why.
    $effect(() => {
      if (this.stage === 'watch') this.repository.lookups.buildGraph().catch(() => undefined);
    });

    $effect(() => {
      if (this.stage !== 'watch' || this.turns === this.attempts.length) return;
      const wait = this.turns === 0 || prefersReducedMotion.current ? 0 : TURN_MS;
      const timer = setTimeout(() => this.turns++, wait);
      return () => clearTimeout(timer);
    });
  }

  get changed(): string[] {
    return this.task.label?.gold_files ?? [];
  }
}
