/** A link or a file that is whole, but of a form that only a later Dowser knows. */
export class NewerVersionError extends Error {
  override name = 'NewerVersionError';

  constructor() {
    super('A newer version of Dowser made this. Update Dowser, or open it on the site that it came from.');
  }
}

export function mangled(cause?: unknown): Error {
  return new Error('This link is mangled: some of its characters have changed. Ask for it again.', { cause });
}
