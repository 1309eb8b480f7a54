import { baseName, extensionOf, isInstalled } from '../snapshot/paths.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

const SOURCE_EXTENSIONS = new Set(
  `py pyi pyx pxd js jsx mjs cjs ts tsx mts cts vue svelte java kt kts scala groovy go rs c h cc cpp cxx hh
   hpp hxx cu cs fs rb php swift m mm dart lua pl pm r jl ex exs erl hs ml clj zig sh bash sql css scss
   less html htm jinja j2 ejs hbs erb`.split(/\s+/),
);

export function isSourceFile(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path)) && !isInstalled(path);
}

/** What a text file holds. Whatever is not known to be anything else is taken for code. */
export type FileKind = keyof typeof EXTENSIONS | 'code' | 'generated';

const EXTENSIONS = {
  notebook: 'ipynb rmd qmd',
  page: 'html htm xhtml css scss sass less styl jinja jinja2 j2 ejs hbs erb njk twig mustache pug tmpl tpl template xaml razor cshtml',
  config:
    'json json5 jsonc yaml yml toml ini cfg conf config properties xml plist env in cmake mk am ac bzl bazel gradle sbt csproj sln props targets tf dockerfile mod',
  document: 'md mdx markdown rst txt adoc asciidoc tex org rtf pod dox man',
  data: 'csv tsv jsonl ndjson log out snap golden svg po pot pem crt patch diff dat map lock sum',
};
const KINDS = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, list]) =>
    list.split(' ').map((extension) => [extension, kind as FileKind]),
  ),
);

const CONFIG_NAME =
  /^(\.[\w-]+|(Docker|Make|Jenkins|Gem|Rake|Pip|Proc)file.*|BUILD|WORKSPACE|CMakeLists\.txt|.*requirements.*\.txt)$/;
const DOCUMENT_NAME =
  /^(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(S|LOG)|NEWS|INSTALL|TODO)[^.]*$/i;
const LOCK_FILE = /(^|[.-])(lock|shrinkwrap)\.(json|yaml)$/;

/** Nobody writes more configuration than this by hand. */
const MAX_CONFIG_BYTES = 200_000;

/** `undefined` for a file that no ranker lists unless the issue names it: one that is binary, secret or installed. */
export function kindOf(snapshot: Snapshot, path: string): FileKind | undefined {
  if (isInstalled(path) || !(isSourceFile(path) || snapshot.sniff(path, 'isText'))) return undefined;

  const name = baseName(path);
  if (LOCK_FILE.test(name)) return 'generated';
  if (DOCUMENT_NAME.test(name)) return 'document';
  const kind = CONFIG_NAME.test(name) ? 'config' : (KINDS.get(extensionOf(path)) ?? 'code');
  if (kind === 'config' && (snapshot.file(path)?.size ?? 0) > MAX_CONFIG_BYTES) return 'data';
  return ['code', 'page'].includes(kind) && snapshot.sniff(path, 'isMinified') ? 'generated' : kind;
}
