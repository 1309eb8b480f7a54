import { basename } from 'node:path';
import { MAX_NAME_LENGTH, type OwnExplorer } from '../experiments/own-explorer.ts';
import type { ModelRole } from '../explorers/context.ts';
import { DEFAULT_EXPLORER, explorerNamed } from '../explorers/index.ts';
import { script } from '../explorers/scripts/script.ts';
import { findLink, type LinkTarget } from '../share/link/fragment.ts';
import { readReceived } from '../share/open.ts';
import { readToken, type Shared } from '../share/shared.ts';
import { readAs, readText } from './files.ts';
import { isScriptPath, nameAndModel } from './option-values.ts';
import type { SeveralExplorersOptions } from './options.ts';
import { programExplorer } from './program.ts';
import type { Chosen } from './setting-options.ts';

/** An explorer as it was named, before any flag has changed its settings. */
interface Given extends Chosen {
  own?: OwnExplorer;
  model?: string;
}

export async function explorersGiven(options: SeveralExplorersOptions): Promise<Given[]> {
  const { program, explorer: texts = program === undefined ? [DEFAULT_EXPLORER.name] : [] } = options;
  const given = await Promise.all([...new Set(texts)].map(readExplorerArgument));
  for (const one of given) if (one.explorer.stages) await addStageScript(one, options);
  if (program === undefined) return given;

  const roles: ModelRole[] = [];
  if (options.model) roles.push('main');
  if (options.encoder) roles.push('encoder');
  const { explorer, name } = await programExplorer(program, roles);
  return [...given, { explorer, settings: { savedAs: name } }];
}

/** A built-in explorer's name, a script's file, or a saved explorer's file or link. Any may end in `@MODEL`. */
async function readExplorerArgument(text: string): Promise<Given> {
  const saved = (own: OwnExplorer) => ({
    explorer: explorerNamed(own.explorer),
    settings: own.settings,
    own,
  });
  const [, path, modelOfFile] = /^(.+\.json)(?:@(.+))?$/i.exec(text) ?? [];
  if (path)
    return { ...saved(await readAs(path, (bytes) => explorerIn(readReceived(bytes)))), model: modelOfFile };

  const { name, model } = nameAndModel(text);
  if (isScriptPath(name)) {
    const savedAs = basename(name).slice(-MAX_NAME_LENGTH);
    return { explorer: script, settings: { code: await readScript(name), savedAs }, model };
  }
  const link = findLink(name);
  if (link) return { ...saved(explorerIn(link)), model };
  if (/[./\\]/.test(name))
    throw new Error(
      `${name}: A script's file ends in .js or .ts. For any other program, use --program COMMAND.`,
    );
  return { explorer: explorerNamed(name), settings: {}, model };
}

function explorerIn(received: Shared | LinkTarget): OwnExplorer {
  const shared = 'token' in received ? readToken(received.token) : received;
  if ('kind' in shared && shared.kind === 'explorer') return shared;
  throw new Error(`This holds a ${'kind' in shared ? shared.kind : 'run'}, and not an explorer.`);
}

/** With the line ends that the editor would give it, so that it has the same fingerprint there. */
async function readScript(path: string): Promise<string> {
  const code = (await readText(path, 'script')).replace(/\r\n?/g, '\n');
  const problem = script.config.safeParse({ code }).error?.issues[0]?.message;
  if (problem) throw new Error(`${path}: ${problem}`);
  return code;
}

/** For `--cheap ./mine.js` and `--strong ./mine.js`. */
async function addStageScript(cascade: Given, options: SeveralExplorersOptions): Promise<void> {
  const [first, second] = (['cheap', 'strong'] as const)
    .map((stage) => ({ stage, path: nameAndModel(options[stage] ?? '').name }))
    .filter(({ path }) => isScriptPath(path));
  if (!first) return;
  if (second) throw new Error('Only one stage of a cascade can be a script.');
  cascade.settings = {
    ...cascade.settings,
    cascade: { ...(cascade.settings.cascade as object | undefined), [first.stage]: script.name },
    code: await readScript(first.path),
  };
}
