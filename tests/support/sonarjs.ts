import { Linter, type ESLint } from 'eslint';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { npm } from '../../scripts/npm.js';

const VERSION = '4.2.3';
const FOLDER = fileURLToPath(new URL(`../../.cache/sonarjs-${VERSION}`, import.meta.url));

/** Installed on first use, apart from the project, since only one test needs it. */
function plugin(): ESLint.Plugin {
  if (!existsSync(FOLDER)) {
    const staging = `${FOLDER}.partial`;
    rmSync(staging, { recursive: true, force: true });
    const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--silent'];
    npm(['install', '--prefix', staging, ...flags, `eslint-plugin-sonarjs@${VERSION}`], { stdio: 'pipe' });
    renameSync(staging, FOLDER);
  }
  return createRequire(join(FOLDER, 'index.js'))('eslint-plugin-sonarjs');
}

/** The functions of a file that score above 0, each with the line of its name, keyword or arrow. */
export function sonarComplexities(
  path: string,
  text: string,
  parser?: Linter.Parser,
): { line: number; complexity: number }[] {
  const config: Linter.Config = {
    files: ['**/*.{js,cjs,mjs,jsx,ts,tsx}'],
    plugins: { sonarjs: plugin() },
    rules: { 'sonarjs/cognitive-complexity': ['error', 0] },
    linterOptions: { noInlineConfig: true },
    languageOptions: { ...(parser && { parser }), parserOptions: { ecmaFeatures: { jsx: /x$/.test(path) } } },
  };
  return new Linter().verify(text, config, path).flatMap(({ fatal, ruleId, message, line }) => {
    if (fatal) throw new Error(`${path}:${line}: ${message}`);
    return ruleId ? [{ line, complexity: Number(/from (\d+) to/.exec(message)?.[1]) }] : [];
  });
}
