/** A link holds a token, or names a run that comes with Dowser. */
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
  const joined = withoutPercentEncoding(withoutLineBreaks(text));
  const plain = withoutLineBreaks(joined).replace(/link\?(s|run)=3D/, 'link?$1=');

  const run = /link\?run=([\w./-]*\w)/.exec(plain)?.[1];
  if (run !== undefined) return { run };
  const token = /(?:link\?s=|^(?=\d+\.\d+\.[\w-]+$))([^&]*)/.exec(plain.replace(/\s/g, ''))?.[1];
  return token === undefined ? undefined : { token: token.replace(/[^\w.-]/g, '') };
}

function withoutLineBreaks(text: string): string {
  return text.replace(/=\r?\n/g, '').replace(/[\r\n][\s>]*/g, '');
}
