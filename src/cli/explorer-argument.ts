import type { OwnExplorer } from '../experiments/own-explorer.ts';
import { findLink, type LinkTarget } from '../share/link/fragment.ts';
import { readReceived } from '../share/open.ts';
import { readToken, type Shared } from '../share/shared.ts';
import { readAs } from './files.ts';
import { nameAndModel } from './option-values.ts';

export interface ExplorerArgument {
  /** That of a built-in explorer, which for a saved one is the one that it is based on. */
  name: string;
  own?: OwnExplorer;
  model?: string;
}

/** A built-in explorer's name, or a saved explorer's file or link. Any may end in `@MODEL`. */
export async function readExplorerArgument(text: string): Promise<ExplorerArgument> {
  const [, path, modelOfFile] = /^(.+\.json)(?:@(.+))?$/i.exec(text) ?? [];
  if (path) {
    const own = await readAs(path, (bytes) => explorerIn(readReceived(bytes)));
    return { name: own.explorer, own, model: modelOfFile };
  }
  const { name, model } = nameAndModel(text);
  const link = findLink(name);
  const own = link && explorerIn(link);
  return { name: own?.explorer ?? name, own, model };
}

function explorerIn(received: Shared | LinkTarget): OwnExplorer {
  const shared = 'token' in received ? readToken(received.token) : received;
  if ('kind' in shared && shared.kind === 'explorer') return shared;
  throw new Error(`This holds a ${'kind' in shared ? shared.kind : 'run'}, and not an explorer.`);
}
