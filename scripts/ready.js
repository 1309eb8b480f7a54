// Installs and builds whatever is missing or out of date. Plain JavaScript: it runs before any install.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from './npm.js';

const BUILD_INPUTS = [
  'src',
  'workers',
  'examples',
  'scripts',
  'datasets',
  'docs',
  'public',
  'index.html',
  'package.json',
  'package-lock.json',
  'vite.config.ts',
  'vite.cli.config.ts',
];
/** The build's last output. */
const BUILT = 'dist/cli/main.js';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Dowser needs Node 20.19 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

/** Standard output is kept for the results of the command that follows. */
function run(...args) {
  try {
    npm(args, { stdio: ['ignore', process.stderr, process.stderr] });
  } catch {
    console.error(`"npm ${args.join(' ')}" failed.`);
    process.exit(1);
  }
}

// npm writes the project's lock file a moment after its own record of what it installed.
const LOCK_SLACK_MS = 5000;
const isStale = changedAt('node_modules/.package-lock.json') + LOCK_SLACK_MS < changedAt('package-lock.json');
// npm runs `prepare` once it has installed, and twice for a git URL.
if (isStale && process.env.npm_lifecycle_event !== 'prepare') run('ci', '--ignore-scripts', '--include=dev');
if (BUILD_INPUTS.some((input) => changedAt(input) > changedAt(BUILT))) run('run', 'build');
