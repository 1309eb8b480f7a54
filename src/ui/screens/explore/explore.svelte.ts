import { isSameTask, type RouteView } from '../../../app/route.ts';
import { YOU } from '../../../explorers/person/player.ts';
import type { AppState } from '../../shell/app-state.svelte.ts';
import { startRun } from '../../shell/start-run.ts';

/** The task and the run that the terminal was opened beside. It outlasts the screen. */
let terminalFor = $state.raw<RouteView>();

/** What the Explore screen does with the open task. */
export class Explore {
  constructor(private readonly app: AppState) {}

  /** Whether the run on show is one that the user played, and no other explorer has been chosen since. */
  get isPlayed(): boolean {
    const { view, trace } = this.app.openTask;
    return view.explorer === YOU && trace?.spec.explorer === YOU;
  }

  get showsTerminal(): boolean {
    const { view } = this.app.router;
    return terminalFor !== undefined && isSameTask(terminalFor, view) && terminalFor.run === view.run;
  }

  set showsTerminal(isShown: boolean) {
    terminalFor = isShown ? this.app.router.view : undefined;
  }

  chooseExplorer(explorer: string): void {
    const { router, openTask } = this.app;
    if (explorer === YOU) router.show('play', openTask.viewOfNewGame);
    else router.adjust({ explorer });
  }

  run(): void {
    if (this.isPlayed) return this.chooseExplorer(YOU);
    this.showsTerminal = false;
    startRun(this.app);
  }
}
