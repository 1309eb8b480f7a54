import * as z from 'zod';
import { reachWarning, siteAddress } from '../../share/link/address.ts';
import { Remembered } from '../remembered.svelte.ts';

/** Where others find this site. A speaker may run it on localhost, and want links that a room can open. */
class PublicAddress {
  readonly #setting = new Remembered('dowser.address', z.url({ protocol: /^https?$/ }).nullable(), null);

  /** `undefined` while links use this page's own address. */
  get chosen(): string | undefined {
    return this.#setting.value ?? undefined;
  }

  get current(): string {
    return this.chosen ?? location.origin + location.pathname;
  }

  /** Why others may be unable to open links, if there is a reason. */
  get warning(): string | undefined {
    return reachWarning(this.current);
  }

  /** An empty text goes back to this page's address. Throws if the text is no web address. */
  choose(text: string): void {
    this.#setting.value = text.trim() === '' ? null : siteAddress(text);
  }
}

export const publicAddress = new PublicAddress();

/** The link to give others for a view, such as `hrefOf('compare', view)`. */
export function publicLink(fragment: string): string {
  return publicAddress.current + fragment;
}
