import type { CompactGraph } from '../../graph/build/compact-graph.ts';
import { InvertedIndex } from './inverted-index.ts';
import type { ParsedFile } from './parsed-file.ts';
import { TermCounter } from './term-counter.ts';
import { Vocabulary, type Rows } from './vocabulary.ts';

/** Those of a file and of its definitions. */
export interface FileDocuments {
  path: string;
  /** The file's own is empty. Ids would take far more memory, for as long as the build lasts. */
  names: string[];
  rows: Rows;
}

/**
 * An entity's document is its id and its own lines. They are made as each file is parsed, so that little
 * is left to do on one thread at the end.
 */
export class EntityDocuments {
  readonly #counter = new TermCounter();
  readonly #vocabulary = new Vocabulary();

  of(path: string, { outline, sections }: ParsedFile): FileDocuments {
    // The parser threads have counted all but the path.
    this.#counter.add(path);
    const pathTerms = this.#counter.take();
    // Overloads are several definitions, and one document.
    const byName = new Map([['', [pathTerms]]]);
    sections.forEach((section, at) => {
      const name = outline?.definitions[at - 1]?.name ?? '';
      if (!byName.get(name)?.push(section)) byName.set(name, [pathTerms, section]);
    });
    return { path, names: [...byName.keys()], rows: this.#vocabulary.rowsOf(byName.values()) };
  }

  invert(files: readonly FileDocuments[], graph: CompactGraph): InvertedIndex {
    const numbered = files.map(({ path, names, rows }) => ({
      rows,
      numbers: names.map((name) => graph.numberOf(name === '' ? path : `${path}:${name}`) ?? 0),
    }));
    return InvertedIndex.of(this.#vocabulary, numbered, graph.ids.length);
  }
}
