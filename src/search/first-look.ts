import type { Snapshot } from '../snapshot/snapshot.ts';
import { searchCorpus, type Postings } from './bm25.ts';
import { roleOf } from './scout/roles.ts';
import { countTerms } from './tokens.ts';

/** The title and the first lines say most, and each term makes the search slower. */
const MAX_TERMS = 30;
const MAX_CHARACTERS = 30e6;
/** A word in a file's path counts as this many in its text. */
const PATH_WEIGHT = 5;

/** A rough ranking that needs no index: BM25 over the product's own code, counting only the issue's words. */
export function firstLook(snapshot: Snapshot, issue: string, limit: number): string[] {
  const terms = [...countTerms(issue.slice(0, 5000)).keys()]
    .filter(({ length }) => length > 3)
    .slice(0, MAX_TERMS);
  const ids = snapshot.files.map(({ path }) => path).filter((path) => roleOf(path) === 'core');
  if (terms.length === 0) return [];

  // A term is only letters and digits, so it needs no escaping.
  const anyTerm = new RegExp(terms.toSorted((a, b) => b.length - a.length).join('|'), 'g');
  const postings = new Map(
    terms.map((term) => [term, { documents: [] as number[], counts: [] as number[] }]),
  );
  const share = MAX_CHARACTERS / ids.length;
  const lengths = ids.map((path, document) => {
    const start = snapshot.bytes(path)?.subarray(0, share);
    const text = `${path} `.repeat(PATH_WEIGHT) + new TextDecoder().decode(start);
    const counts = new Map<string, number>();
    for (const term of text.toLowerCase().match(anyTerm) ?? []) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) {
      postings.get(term)?.documents.push(document);
      postings.get(term)?.counts.push(count);
    }
    return text.length;
  });

  const totalLength = lengths.reduce((sum, length) => sum + length, 0);
  const corpus = {
    ids,
    lengths,
    totalLength,
    size: ids.length,
    postings: (term: string): Postings | undefined => postings.get(term),
  };
  return searchCorpus(corpus, terms.join(' '), limit).hits.map(({ id }) => id);
}
