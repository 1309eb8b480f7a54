import { extensionOf, isInstalled } from '../snapshot/paths.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Corpus } from './bm25.ts';
import { InvertedIndex } from './build/inverted-index.ts';
import { TermCounter } from './build/term-counter.ts';
import { Vocabulary } from './build/vocabulary.ts';

const SOURCE_EXTENSIONS = new Set(
  `py pyi pyx pxd js jsx mjs cjs ts tsx mts cts vue svelte java kt kts scala groovy go rs c h cc cpp cxx hh
   hpp hxx cu cs fs rb php swift m mm dart lua pl pm r jl ex exs erl hs ml clj zig sh bash sql css scss
   less html htm jinja j2 ejs hbs erb`.split(/\s+/),
);

export function isSourceFile(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path)) && !isInstalled(path);
}

/** Indexes each source file's path and text. In a language not listed above, every file counts as source. */
export function indexSourceFiles(snapshot: Snapshot): Corpus {
  const all = snapshot.files.map(({ path }) => path);
  const paths = all.some(isSourceFile) ? all.filter(isSourceFile) : all;
  const counter = new TermCounter();
  const vocabulary = new Vocabulary();
  const groups = paths.map((path, number) => {
    counter.add(path);
    counter.add(snapshot.text(path) ?? '');
    return { rows: vocabulary.rowsOf([[counter.take()]]), numbers: [number] };
  });
  return InvertedIndex.of(vocabulary, groups, paths.length).asCorpus(paths);
}
