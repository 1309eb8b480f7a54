/** A link holds a token, or names a run that comes with Dowser. As found, either may have other words behind it. */
export type LinkTarget = { token: string } | { run: string };

/** More than any chain of mail programs and redirects adds. */
const MAX_ENCODINGS = 5;

export function fragmentOf(target: LinkTarget): string {
  return 'token' in target ? `#/link?s=${target.token}` : `#/link?run=${target.run}`;
}

/** Also one that was percent-encoded on its way, and so names no screen. */
export function isLinkFragment(hash: string): boolean {
  return /^#+\/link\b/.test(withoutPercentEncoding(hash.slice(0, 100)));
}

/** Not decodeURIComponent, which throws on an escape that was cut in two. Links are ASCII. */
function withoutPercentEncoding(text: string): string {
  let plain = text;
  for (let times = 0; times < MAX_ENCODINGS; times++)
    plain = plain.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return plain;
}

/**
 * Finds a link in a text that mail has been at: broken into lines, quoted with `>`, quoted-printable,
 * percent-encoded again, or inside a redirect. The token's checksum tells whether this has mended it.
 */
export function findLink(text: string): LinkTarget | undefined {
  const plain = withoutLineBreaks(withoutPercentEncoding(withoutLineBreaks(text))).replace(/\s/g, '');
  if (/^\d+\.\d+\.[\w-]+$/.test(plain)) return { token: plain };

  // The link's own `=` may have ended a line, and so have gone with the break.
  const [, key, value = ''] = /\/link\?(s|run)=?(?:3D)?([^&]*)/.exec(plain) ?? [];
  if (key === 'run') return { run: /^[\w./-]*/.exec(value)?.[0] ?? '' };
  return key === 's' ? { token: value.replace(/[^\w.-]/g, '') } : undefined;
}

function withoutLineBreaks(text: string): string {
  return text.replace(/=\r?\n/g, '').replace(/[\r\n][\s>]*/g, '');
}
