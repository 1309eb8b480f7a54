/** A longer link may be cut by a chat or mail program. */
export const SAFE_LINK_LENGTH = 2000;
/** A longer one is better sent as a file. */
export const MAX_LINK_LENGTH = 32_000;

const LOCAL_HOST = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_HOST = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|.+\.local|[^.:]+)$/;

/** An address as a person types or pastes it. One with a name and password would hand them to every reader. */
export function webAddress(text: string): URL {
  const typed = text.trim();
  const address = typed.includes('://') ? typed : `https://${typed}`;
  if (!/^https?:\/\/\S+$/i.test(address) || !URL.canParse(address))
    throw new Error('That is not a web address, such as https://example.org/dowser/.');
  const url = new URL(address);
  if (url.username || url.password) throw new Error('The address must not hold a name or password.');
  return url;
}

/** What a fragment is added to, from the address of any of a site's screens. */
export function siteAddress(text: string): string {
  const { origin, pathname } = webAddress(text);
  return origin + (/(\/|\.html?)$/.test(pathname) ? pathname : `${pathname}/`);
}

/** Why others may be unable to open an address, if there is a reason. */
export function reachWarning(address: string): string | undefined {
  const { hostname } = new URL(address);
  if (LOCAL_HOST.test(hostname)) return `This link is to ${hostname}, so it opens on this computer only.`;
  return PRIVATE_HOST.test(hostname)
    ? `This link is to ${hostname}, so it opens on this network only.`
    : undefined;
}
