// Published projects that ship with their tests, fetched on first use.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { npm } from '../../scripts/npm.js';
import { readRepository } from '../../src/cli/repository.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Sides are written below it, so that they find the packages installed in it. */
export const CACHE = join(ROOT, '.cache', 'transforms');

export interface Project {
  name: string;
  fetch(): Promise<Snapshot>;
  /** One line for each test, with its name and outcome. Those that passed start with "ok". */
  runSuite(folder: string): string[];
}

/** What the suites import. */
const NPM_PACKAGES = `
  tape@5.9.0 es-value-fixtures@1.5.0 for-each@0.3.3 has-override-mistake@1.0.1 has-property-descriptors@1.0.2
  has-symbols@1.0.3 iconv-lite@0.5.2 mock-property@1.1.0 object-inspect@1.13.2 safer-buffer@2.1.2
  side-channel@1.0.6 fast-deep-equal@3.1.3 fast-querystring@1.1.2 safe-regex2@5.0.0 proxyquire@2.1.3 rfdc@1.4.1
  @standard-schema/spec@1.0.0`;

export function installSuiteTools(): void {
  const done = join(CACHE, 'installed');
  if (existsSync(done)) return;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(join(CACHE, 'package.json'), '{}');
  npm(['install', '--ignore-scripts', '--no-audit', ...NPM_PACKAGES.trim().split(/\s+/)], { cwd: CACHE });
  pip('install', '--upgrade', '--target=python', 'pytest==7.4.4');
  writeFileSync(done, '');
}

function pip(...args: string[]): void {
  execFileSync('python3', ['-m', 'pip', '--quiet', ...args], { cwd: CACHE });
}

function fromNpm(name: string, version: string): Promise<Snapshot> {
  const tarball = join(CACHE, `${name}-${version}.tgz`);
  if (!existsSync(tarball)) npm(['pack', `${name}@${version}`, '--loglevel=error'], { cwd: CACHE });
  return readRepository(tarball);
}

function output(command: string, args: string[], cwd: string, env = {}): string[] {
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 1e9 } as const;
  return spawnSync(command, args, options).stdout.split('\n');
}

function tapOf(folder: string, args: string[]): string[] {
  const lines = output(process.execPath, args, folder).map((line) => line.trim());
  return lines.filter((line) => /^(not )?ok \d/.test(line));
}

const VITEST_CONFIG = `export default {
  resolve: { alias: { 'zod/v3': import.meta.dirname + '/src/v3/index.ts' } },
  test: { isolate: false, maxWorkers: 1, testTimeout: 60_000 },
};`;

interface VitestReport {
  testResults: { name: string; assertionResults: { fullName: string; status: string }[] }[];
}

export const zod: Project = {
  name: 'zod 3.25.76',
  async fetch() {
    const { files, blobs } = await fromNpm('zod', '3.25.76');
    return new Snapshot(
      files.filter(({ path }) => /^src\/v3\/(?!benchmarks)/.test(path)),
      blobs,
    );
  },
  runSuite(folder) {
    writeFileSync(join(folder, 'vitest.config.mjs'), VITEST_CONFIG);
    const vitest = join(ROOT, 'node_modules', 'vitest', 'vitest.mjs');
    output(process.execPath, [vitest, 'run', '--reporter=json', '--outputFile=report.json'], folder);
    const report: VitestReport = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
    return report.testResults.flatMap(({ name, assertionResults }) =>
      assertionResults.map(
        ({ fullName, status }) => `${status === 'passed' ? 'ok' : status} ${basename(name)} ${fullName}`,
      ),
    );
  },
};

const click: Project = {
  name: 'click 8.1.7',
  fetch() {
    const archive = join(CACHE, 'click-8.1.7.tar.gz');
    if (!existsSync(archive)) pip('download', '--no-deps', '--no-binary=click', 'click==8.1.7');
    return readRepository(archive);
  },
  runSuite: (folder) =>
    output('python3', ['-m', 'pytest', '--quiet', '-rA', '--tb=no', '--show-capture=no'], folder, {
      PYTHONPATH: `${join(folder, 'src')}:${join(CACHE, 'python')}`,
    })
      .filter((line) => /^(PASSED|FAILED|ERROR) /.test(line))
      .map((line) => line.replace(/^PASSED/, 'ok')),
};

export const PROJECTS: Project[] = [
  {
    name: 'qs 6.13.0',
    fetch: () => fromNpm('qs', '6.13.0'),
    runSuite: (folder) => tapOf(folder, [join(CACHE, 'node_modules', 'tape', 'bin', 'tape'), 'test/*.js']),
  },
  {
    name: 'find-my-way 9.3.0',
    fetch: () => fromNpm('find-my-way', '9.3.0'),
    runSuite: (folder) => tapOf(folder, ['--test', '--test-reporter=tap', '--test-concurrency=1']),
  },
  zod,
  click,
];

/** The compiler's complaints about zod's own code. */
export function typeErrorsOfZod(folder: string): string[] {
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  const flags =
    '--ignoreConfig --noEmit --strict --noUnusedLocals --skipLibCheck --module preserve --target es2022';
  return output(process.execPath, [tsc, ...flags.split(' '), 'src/v3/index.ts'], folder).filter((line) =>
    line.includes('error TS'),
  );
}
