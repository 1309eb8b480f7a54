import type { Prediction } from '../../datasets/predictions.ts';

/** Where something came from, and whose it is. */
export interface Origin {
  /** A file's path, or a line of a list. */
  source: string;
  /** The name that the lecturer's list or course system gives, which comes before the sender's own word. */
  listedAs?: string;
  /** The name of its folder or file, for want of a better one. */
  filedAs?: string;
  /** Names that the lecturer's list may mean for it. Only the lecturer can tell. */
  mayBe?: string[];
}

/** One explorer's results, from one file or link. */
export interface Submission extends Origin {
  /** The same for all the explorers of one file or link, and for no others. */
  handIn: string;
  /** The name that the sender put on it. */
  signedAs?: string;
  /** The explorer with its model and settings, where it tells them. */
  method?: string;
  /** Present if the sender edited it. */
  prompt?: string;
  /** Present if the explorer is the sender's own script. */
  code?: string;
  predictions: Prediction[];
  /** The tasks that it was meant to answer. */
  taskIds: string[];
  /** When its first run began, where it tells. */
  startedAt?: string;
  /** Both are present for a link or a shared file, though `fragment` only if it fits in a link. */
  fingerprint?: string;
  fragment?: string;
  /** What the lecturer should know about it, in sentences. */
  remarks: string[];
}

export interface LeftOut extends Origin {
  signedAs?: string;
  reason: string;
}

export interface Collection {
  submissions: Submission[];
  leftOut: LeftOut[];
}

/** A name that someone gave. A file's name is only a guess at one. */
export function givenName({ listedAs, signedAs }: Submission | LeftOut): string | undefined {
  return listedAs ?? signedAs;
}

export function nameOn(entry: Submission | LeftOut): string {
  return givenName(entry) ?? entry.filedAs ?? '';
}
