import { isGguf, partsOf } from '../gguf.ts';

export const HUGGING_FACE = 'https://huggingface.co';
const HUGGING_FACE_HOST = /^(www\.)?(huggingface|hf)\.co$/;
/** Such as `Qwen/Qwen3-0.6B-GGUF`. An owner's name has no dot, which tells it from a host. */
const REPOSITORY_ID = /^(?!localhost\/)[\w-]+\/[\w.-]+(:[\w.-]+)?$/;
/** Such as `~/a.gguf`, `C:\a.gguf` or `a.gguf`, each of which would pass for a host. */
const LOCAL_PATH = /^[~.]|\\|^[^/]+\.gguf$/i;
const OTHER_SECTIONS = ['datasets', 'spaces', 'collections', 'docs', 'papers', 'blog', 'settings', 'api'];

/** What an address points to. `url` never has a query, which may hold a key. */
export type ModelAddress =
  { kind: 'gguf'; url: string; query: string } | { kind: 'folder'; url: string } | RepositoryAddress;

/** A repository on Hugging Face, or a folder in one. Only its list of files tells what it holds. */
export interface RepositoryAddress {
  kind: 'repository';
  repository: string;
  revision: string;
  /** Empty, or ending in a slash. */
  folder: string;
  /** From `owner/name:Q4_K_M`, as llama.cpp and Ollama name a file. */
  quantization?: string;
}

/** Takes an address as it is copied from a browser, a download button or a model's card. */
export function readModelAddress(text: string): ModelAddress {
  const typed = text.trim();
  const url = urlOf(REPOSITORY_ID.test(typed) ? `huggingface.co/${typed}` : typed);
  if (HUGGING_FACE_HOST.test(url.hostname)) return onHuggingFace(url);
  if (isGguf(url.pathname)) return gguf(url.origin + url.pathname, url.search);
  if (url.search)
    throw new Error(
      "A GGUF file's address must end in .gguf before any ?, and an MLC folder's cannot have a ?.",
    );
  return { kind: 'folder', url: url.origin + folderOf(url.pathname) };
}

/** The address of a model library, which may be that of its page on GitHub or Hugging Face. */
export function readLibraryAddress(text: string): string {
  const { origin, hostname, pathname, search } = urlOf(text.trim());
  if (hostname === 'github.com')
    return `https://raw.githubusercontent.com${pathname.replace(/^(\/[^/]+\/[^/]+)\/(blob|raw)\//, '$1/')}`;
  if (HUGGING_FACE_HOST.test(hostname))
    return HUGGING_FACE + pathname.replace(/^(\/[^/]+\/[^/]+)\/blob\//, '$1/resolve/');
  if (search) throw new Error("A library's address cannot have a ?, since it is stored as it is.");
  return origin + pathname;
}

export function fileUrl({ repository, revision }: RepositoryAddress, path: string): string {
  return new URL(`${HUGGING_FACE}/${repository}/resolve/${revision}/${path}`).href;
}

/** The last part of an address, as a person would write it. */
export function lastPart(url: string): string {
  const { pathname, hostname } = new URL(url);
  const part = pathname.split('/').findLast(Boolean) ?? hostname;
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function urlOf(typed: string): URL {
  const scheme = /^(localhost|127\.0\.0\.1)[:/]/.test(typed) ? 'http://' : 'https://';
  const address = typed.includes('://') ? typed : scheme + typed;
  if (LOCAL_PATH.test(typed) || !/^https?:\/\/[^\s/]/i.test(address) || !URL.canParse(address))
    throw new Error('That is not a web address. For a file on this computer, choose GGUF file.');
  const url = new URL(address);
  if (url.username || url.password)
    throw new Error('A browser cannot download from an address with a name or password in it.');
  return url;
}

function onHuggingFace({ pathname, searchParams }: URL): ModelAddress {
  const [owner = '', tagged = '', view = '', revision = 'main', ...rest] = pathname
    .split('/')
    .filter(Boolean);
  const [name, quantization] = tagged.split(':');
  if (!name || OTHER_SECTIONS.includes(owner))
    throw new Error("That is not a model's page. Those look like huggingface.co/OWNER/MODEL.");
  const showsFiles = ['blob', 'resolve', 'tree'].includes(view);
  const address = {
    kind: 'repository',
    repository: `${owner}/${name}`,
    revision: showsFiles ? revision : 'main',
    folder: '',
    quantization,
  } as const;
  const path = searchParams.get('show_file_info') ?? (showsFiles ? rest.join('/') : '');
  if (isGguf(path)) return gguf(fileUrl(address, path), '');
  return { ...address, folder: view === 'blob' ? path.replace(/[^/]*$/, '') : folderOf(path) };
}

function gguf(url: string, query: string): ModelAddress {
  return { kind: 'gguf', url: partsOf(url)[0] ?? url, query };
}

function folderOf(path: string): string {
  const folder = path.replace(/[^/]*\.json$/, '');
  return folder === '' || folder.endsWith('/') ? folder : `${folder}/`;
}
