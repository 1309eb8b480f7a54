import { hrefOf, isSameTask, parseRoute, type Screen, type RouteView } from '../../app/route.ts';

export class Router {
  screen = $state<Screen>('try');
  /** Other screens' parts are kept while the task stays the same, so that each is found as it was left. */
  view = $state.raw<RouteView>({});

  constructor() {
    this.#read();
    addEventListener('hashchange', () => this.#read());
  }

  /** The address of a screen, with some parts of the view changed. */
  hrefTo(screen: Screen, changes: RouteView = {}): string {
    return hrefOf(screen, { ...this.view, ...changes });
  }

  show(screen: Screen, view: RouteView): void {
    history.pushState(null, '', hrefOf(screen, view));
    this.#read();
  }

  /** Changes the view without adding a step to the browser's history. */
  adjust(changes: RouteView): void {
    history.replaceState(null, '', this.hrefTo(this.screen, changes));
    this.#read();
  }

  /** For a run that has been deleted. */
  forgetRun(id: string): void {
    if (this.view.run === id) this.view = { ...this.view, run: undefined };
    if (this.view.beside === id) this.view = { ...this.view, beside: undefined };
  }

  #read(): void {
    const { screen, view } = parseRoute(location.hash);
    const merged = { ...this.view, ...view };
    this.screen = screen;
    this.view = isSameTask(merged, this.view) ? merged : { explorer: this.view.explorer, ...view };
  }
}
