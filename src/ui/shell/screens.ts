import type { Screen } from '../../app/route.ts';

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

export function labelOf(screen: Screen): string | undefined {
  return [...MAIN_SCREENS, ...MORE_SCREENS].find((listed) => listed.screen === screen)?.label;
}
