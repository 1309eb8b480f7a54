import { FingerprintTable, MAX_COUNT } from './fingerprints.ts';
import type { TermCounts } from './term-counter.ts';

/** A row for each term of each of some documents. */
export interface Rows {
  /** Term, count, term, count... A term is known by its number in a vocabulary. */
  cells: Uint32Array;
  /** Where each document's cells end. */
  ends: number[];
  /** How many terms each document holds, repeats included. */
  lengths: number[];
}

/** Numbers terms for good, so that a file's rows serve every commit that has the file. */
export class Vocabulary {
  readonly table = new FingerprintTable();
  #cells = new Uint32Array();
  /** By term. What an earlier document left here is told apart by not pointing at that term in this one. */
  #places = new Uint32Array();

  /** A document comes in pieces, whose counts add up. */
  rowsOf(documents: Iterable<readonly TermCounts[]>): Rows {
    const ends: number[] = [];
    const lengths: number[] = [];
    let end = 0;
    for (const pieces of documents) {
      const start = end;
      let length = 0;
      for (const piece of pieces) {
        end = this.#add(piece, start, end);
        length += lengthOf(piece);
      }
      ends.push(end);
      lengths.push(length);
    }
    return { cells: this.#cells.slice(0, end), ends, lengths };
  }

  /** Adds to the document that fills the cells from `start` to `end`, and returns its new end. */
  #add(piece: TermCounts, start: number, end: number): number {
    const cells = (this.#cells = atLeast(end + piece.length, this.#cells));
    const places = (this.#places = atLeast(this.table.size + piece.length, this.#places));
    for (let at = 0; at < piece.length; at += 2) {
      const lowAndCount = piece[at + 1] ?? 0;
      const term = this.table.add(piece[at] ?? 0, lowAndCount & ~MAX_COUNT);
      const place = places[term] ?? 0;
      if (place >= start && place < end && cells[place] === term) {
        cells[place + 1] = Math.min((cells[place + 1] ?? 0) + (lowAndCount & MAX_COUNT), MAX_COUNT);
      } else {
        places[term] = end;
        cells[end++] = term;
        cells[end++] = lowAndCount & MAX_COUNT;
      }
    }
    return end;
  }
}

function lengthOf(piece: TermCounts): number {
  let length = 0;
  for (let at = 1; at < piece.length; at += 2) length += (piece[at] ?? 0) & MAX_COUNT;
  return length;
}

function atLeast(length: number, column: Uint32Array<ArrayBuffer>): Uint32Array<ArrayBuffer> {
  if (length <= column.length) return column;
  const longer = new Uint32Array(2 * length);
  longer.set(column);
  return longer;
}
