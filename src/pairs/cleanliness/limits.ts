/** Control statements may stand this many deep in a function. */
export const MAX_NESTING = 3;

/** In lines of code. */
export const MAX_FUNCTION_LINES = 60;

/** The least that a run of statements must have for its copy to count. */
export const DUPLICATE_BLOCK = { statements: 2, tokens: 25 };

/** A literal is a duplicate from this length, without its quotes, and this many uses in one file. */
export const DUPLICATE_STRING = { characters: 10, uses: 3 };
