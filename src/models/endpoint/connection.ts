import { untilAborted } from '../../shell/until-aborted.ts';
import { formatDuration } from '../../text/format.ts';
import { EndpointAddress } from './address.ts';
import { brokenOff, complaintOf, unreachable } from './errors.ts';

/** HTTP with one server. It holds the key, and sees that no message repeats it. */
export class Connection {
  readonly #address: EndpointAddress;
  readonly #apiKey: string;
  readonly #stallMs: number;

  constructor(address: string, apiKey: string, stallMs: number) {
    this.#address = new EndpointAddress(address);
    this.#apiKey = apiKey.trim();
    this.#stallMs = stallMs;
    // Left to itself, `fetch` would quote the key in its complaint.
    if (/[^ -~]/.test(this.#apiKey)) throw new Error('The API key has a character that cannot be sent.');
  }

  get base(): string {
    return this.#address.base;
  }

  /** One request and its whole response. A successful one also goes to `onData` as it arrives. */
  async exchange(
    route: 'models' | 'chat/completions',
    body: object | undefined,
    signal: AbortSignal | undefined,
    onData?: (text: string) => void,
  ): Promise<{ response: Response; text: string }> {
    signal?.throwIfAborted();
    const line = new AbortController();
    const hangUp = () => line.abort(signal?.reason);
    signal?.addEventListener('abort', hangUp);
    try {
      const sent = fetch(this.#address.of(route), { ...this.#requestInit(body), signal: line.signal });
      const response = await this.#receive(sent, line, unreachable);
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let text = '';
      while (reader) {
        const { done, value } = await this.#receive(reader.read(), line, brokenOff);
        if (done) break;
        text += value;
        if (response.ok) onData?.(value);
      }
      return { response, text };
    } finally {
      signal?.removeEventListener('abort', hangUp);
      // Hanging up is what tells a server to stop generating.
      hangUp();
    }
  }

  /** What the server said in `body`. Servers repeat a key that they refuse, and messages end up in traces. */
  quote(body: string): string {
    const secrets = [this.#apiKey, ...this.#address.secrets].filter(Boolean);
    return secrets.reduce((text, secret) => text.replaceAll(secret, '[key]'), complaintOf(body));
  }

  async #receive<Result>(
    arrival: Promise<Result>,
    line: AbortController,
    explain: (base: string, error: unknown) => Error,
  ): Promise<Result> {
    const stall = () =>
      line.abort(new Error(`${this.base} sent nothing for ${formatDuration(this.#stallMs)}.`));
    const timer = setTimeout(stall, this.#stallMs);
    try {
      return await untilAborted(arrival, line.signal);
    } catch (error) {
      line.signal.throwIfAborted();
      throw explain(this.base, error);
    } finally {
      clearTimeout(timer);
    }
  }

  #requestInit(body: object | undefined): RequestInit {
    const headers = new Headers();
    if (this.#apiKey) headers.set('authorization', `Bearer ${this.#apiKey}`);
    if (!body) return { headers };
    headers.set('content-type', 'application/json');
    return { method: 'POST', headers, body: JSON.stringify(body) };
  }
}
