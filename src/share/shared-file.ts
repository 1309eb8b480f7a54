import * as z from 'zod';
import { messageOf } from '../text/errors.ts';
import { webAddress } from './link/address.ts';

/** Points to a file that holds what was too big for a link. */
export const sharedFileSchema = z.object({
  kind: z.literal('file'),
  url: z.string().transform((text, context) => {
    try {
      return webAddress(text).href;
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  }),
  /** Of what the file held when the link was made. */
  fingerprint: z.string().max(100),
});
export type SharedFile = z.infer<typeof sharedFileSchema>;

/** The file itself, where the address is that of GitHub's page about it. */
export function rawAddressOf(url: string): string {
  return url.replace(
    /^https:\/\/github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]+).*/,
    'https://raw.githubusercontent.com/$1/$2',
  );
}
