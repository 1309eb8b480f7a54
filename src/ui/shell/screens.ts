import type { RouteView, Screen } from '../../app/route.ts';

interface ListedScreen {
  screen: Screen;
  label: string;
}

export const MAIN_SCREENS: readonly ListedScreen[] = [
  { screen: 'try', label: 'Try' },
  { screen: 'explore', label: 'Explore' },
  { screen: 'build', label: 'Build' },
  { screen: 'compare', label: 'Compare' },
  { screen: 'present', label: 'Present' },
];

export const MORE_SCREENS: readonly (ListedScreen & { about: string })[] = [
  { screen: 'play', label: 'Play', about: 'Hunt for the file yourself' },
  { screen: 'graph', label: 'Graph', about: 'See which code uses which' },
  { screen: 'experiments', label: 'Experiments', about: 'Run explorers on many tasks' },
  { screen: 'pairs', label: 'Pairs', about: 'Test whether clean code helps' },
  { screen: 'history', label: 'History', about: 'Find your past runs' },
  { screen: 'library', label: 'Library', about: 'Datasets, models and backups' },
  { screen: 'device', label: 'Device check', about: 'See what this computer can run' },
];

/** Where the manual tells of each screen. */
export const MANUAL_PAGES: Record<Screen, RouteView> = {
  try: { page: 'getting-started' },
  explore: { page: 'explorers' },
  build: { page: 'build' },
  compare: { page: 'compare' },
  present: { page: 'presenting' },
  play: { page: 'explorers', section: 'playing-it-yourself' },
  graph: { page: 'tools', section: 'the-graph-tools' },
  experiments: { page: 'experiments' },
  pairs: { page: 'pairs' },
  history: { page: 'sharing' },
  library: { page: 'datasets' },
  device: { page: 'models' },
  link: { page: 'sharing', section: 'replay' },
  manual: {},
};

export function labelOf(screen: Screen): string | undefined {
  if (screen === 'manual') return 'Manual';
  return [...MAIN_SCREENS, ...MORE_SCREENS].find((listed) => listed.screen === screen)?.label;
}
