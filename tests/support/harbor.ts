import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const HARBOR = '0.26.0';
const PYDANTIC = '2.14.0';
const FOLDER = fileURLToPath(new URL(`../../.cache/harbor-${HARBOR}-${PYDANTIC}`, import.meta.url));

const VALIDATE = `
import json, sys
from pathlib import Path
from harbor.utils.trajectory_validator import TrajectoryValidator
validator = TrajectoryValidator()
print(json.dumps([[] if validator.validate(Path(path)) else validator.errors for path in sys.argv[1:]]))
`;

/** All of Harbor asks for Python 3.12 and dozens of packages. Its validator needs only pydantic, and runs on 3.11. */
function install(): void {
  const staging = `${FOLDER}.partial`;
  rmSync(staging, { recursive: true, force: true });
  const pip = (...args: string[]) =>
    execFileSync(
      'python3',
      ['-m', 'pip', 'install', '--quiet', '--no-compile', '--target', staging, ...args],
      {
        stdio: 'pipe',
      },
    );
  pip('--no-deps', '--ignore-requires-python', `harbor==${HARBOR}`);
  pip(`pydantic==${PYDANTIC}`);
  renameSync(staging, FOLDER);
}

/** What Harbor's own validator finds wrong with each file. */
export function harborErrors(paths: string[]): string[][] {
  if (!existsSync(FOLDER)) install();
  const env = { ...process.env, PYTHONPATH: FOLDER, PYTHONUTF8: '1' };
  return JSON.parse(execFileSync('python3', ['-S', '-c', VALIDATE, ...paths], { env, encoding: 'utf8' }));
}
