import { lastPart } from './address.ts';

/** Says why a request failed, and never repeats the query. */
export async function request(address: string, signal: AbortSignal, ifMissing?: string): Promise<Response> {
  const { host, protocol } = new URL(address);
  const response = await fetch(address, { signal, cache: 'no-store' }).catch(() => {
    signal.throwIfAborted();
    // A browser does not tell a page which of these it was.
    const overHttp =
      protocol === 'http:' ? ' A site on HTTPS cannot read plain HTTP from another computer.' : '';
    throw new Error(
      `Could not read from ${host}. It is out of reach, or it does not let other sites read its files (CORS): ` +
        `it must send Access-Control-Allow-Origin.${overHttp} A GGUF file can be downloaded and opened from disk instead.`,
    );
  });
  if (response.ok) return response;

  await response.body?.cancel();
  const { status } = response;
  if (status === 404)
    throw new Error(ifMissing ?? `${host} has no ${lastPart(address)} there (HTTP 404). Check the address.`);
  if (status === 401 || status === 403) {
    throw new Error(
      `${host} refused access (HTTP ${status}). The address is wrong or has expired, or the model is private or gated. ` +
        'Dowser signs in nowhere: download a GGUF file yourself, and open it from disk.',
    );
  }
  throw new Error(`${host} failed (HTTP ${status}). Try again later.`);
}

/** A file's first four bytes and, if its host says, its size. The rest is not downloaded. */
export async function peek(address: string, signal: AbortSignal): Promise<{ magic: string; bytes?: number }> {
  const { body, headers } = await request(address, signal);
  const reader = body?.getReader();
  let magic = '';
  while (reader && magic.length < 4) {
    const { done, value } = await reader.read();
    if (done) break;
    magic += String.fromCharCode(...value.subarray(0, 4 - magic.length));
  }
  await reader?.cancel();
  return { magic, bytes: Number(headers.get('content-length')) || undefined };
}
