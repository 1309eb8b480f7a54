import type { PartReader } from '../../graph/build/parts.ts';
import type { Corpus, Postings } from '../bm25.ts';
import { fingerprintOf, FingerprintTable } from './fingerprints.ts';
import type { Rows, Vocabulary } from './vocabulary.ts';

interface NumberedRows {
  rows: Rows;
  /** Each document's number in the index. */
  numbers: readonly number[];
}

/** From each term to the documents that hold it, in typed arrays. */
export class InvertedIndex {
  private constructor(
    /** How many terms each document holds, repeats included. */
    readonly lengths: Uint32Array,
    private readonly terms: FingerprintTable,
    /** Where each term's part of `documents` and `counts` starts, and where the last ends. */
    private readonly starts: Uint32Array,
    private readonly documents: Uint32Array,
    private readonly counts: Uint16Array,
  ) {}

  /** A counting sort of the rows by term. */
  static of({ table }: Vocabulary, groups: readonly NumberedRows[], documentCount: number): InvertedIndex {
    const starts = new Uint32Array(table.size + 1);
    for (const { rows } of groups) tallyTerms(rows.cells, starts);
    let size = 0;
    for (let term = 0; term < starts.length; term++) {
      const tally = starts[term] ?? 0;
      starts[term] = size;
      size += tally;
    }

    const lengths = new Uint32Array(documentCount);
    const index = new InvertedIndex(lengths, table, starts, new Uint32Array(size), new Uint16Array(size));
    const next = starts.slice();
    for (const group of groups) index.#fill(group, next);
    return index;
  }

  static fromParts(parts: PartReader): InvertedIndex {
    const [lengths, terms] = [parts.uint32s(), new FingerprintTable(parts.int32s())];
    return new InvertedIndex(lengths, terms, parts.uint32s(), parts.uint32s(), parts.uint16s());
  }

  toParts(): ArrayBufferView[] {
    return [this.lengths, this.terms.slots, this.starts, this.documents, this.counts];
  }

  /** `size` leaves out the ids that stand for no document. */
  asCorpus(ids: readonly string[], size = ids.length): Corpus {
    const { lengths } = this;
    const totalLength = lengths.reduce((sum, length) => sum + length, 0);
    return { ids, size, lengths, totalLength, postings: (term) => this.postings(term) };
  }

  postings(text: string): Postings | undefined {
    const { high, low } = fingerprintOf(text);
    const term = this.terms.find(high, low);
    const [start = 0, end = 0] = [this.starts[term], this.starts[term + 1]];
    // The vocabulary also has the terms of other commits.
    if (start >= end) return undefined;
    return { documents: this.documents.subarray(start, end), counts: this.counts.subarray(start, end) };
  }

  /** `next` has each term's first free place. */
  #fill({ rows: { cells, ends, lengths }, numbers }: NumberedRows, next: Uint32Array): void {
    const { documents, counts } = this;
    for (let document = 0, at = 0; document < numbers.length; document++) {
      const number = numbers[document] ?? 0;
      this.lengths[number] = lengths[document] ?? 0;
      for (const end = ends[document] ?? 0; at < end; at += 2) {
        const term = cells[at] ?? 0;
        const place = next[term] ?? 0;
        next[term] = place + 1;
        documents[place] = number;
        counts[place] = cells[at + 1] ?? 0;
      }
    }
  }
}

function tallyTerms(cells: Uint32Array, tallies: Uint32Array): void {
  for (let at = 0; at < cells.length; at += 2) {
    const term = cells[at] ?? 0;
    tallies[term] = (tallies[term] ?? 0) + 1;
  }
}
