import { BYTES, checkLimit } from "./limits.ts";

const MOST_REDIRECTS = 10;

/** `URL.origin` is "null" for the schemes of packaged apps, which would make them all one. */
const originOf = (url: { protocol: string; host: string }): string => `${url.protocol}//${url.host}`;

/** Fetches files from one origin, and sends no request to any other. */
export class Downloads {
  private readonly origin: string;
  private readonly signal: AbortSignal | undefined;
  private bytes = 0;

  constructor(first: URL, signal: AbortSignal | undefined) {
    this.origin = originOf(first);
    this.signal = signal;
  }

  /** A file's bytes, and the address that they came from in the end. */
  async get(url: URL): Promise<{ bytes: ArrayBuffer; from: URL }> {
    const response = await this.follow(url);
    if (!response.ok) {
      await response.body?.cancel();
      throw new RangeError(`${url} is missing or withheld (status ${response.status}); serve it there`);
    }
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (piece, stream) => {
        this.bytes += piece.length;
        checkLimit(`${url}`, this.bytes, BYTES);
        stream.enqueue(piece);
      },
    });
    const bytes = await this.naming(url, new Response(response.body?.pipeThrough(counter)).arrayBuffer());
    return { bytes, from: new URL(response.url || url) };
  }

  private async follow(first: URL): Promise<Response> {
    // A browser hides where a redirect leads, but it can hold redirects to the page's own origin.
    const isOwn = globalThis.location !== undefined && originOf(location) === this.origin;
    const init: RequestInit = { signal: this.signal, ...(isOwn ? { mode: "same-origin" } : { redirect: "manual" }) };
    for (let url = first, hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const response = await this.naming(url, fetch(url, init));
      const target = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
      if (target === null && response.type !== "opaqueredirect") return response;
      await response.body?.cancel();
      if (target !== null) url = new URL(target, url);
      if (target === null || originOf(url) !== this.origin) {
        throw new RangeError(`${first} redirects to what may be another origin than ${this.origin}; serve it directly`);
      }
    }
    throw new RangeError(`${first} redirects more than ${MOST_REDIRECTS} times; serve it directly`);
  }

  /** The network's own errors do not say what was being fetched. */
  private async naming<Result>(url: URL, request: Promise<Result>): Promise<Result> {
    try {
      return await request;
    } catch (cause) {
      this.signal?.throwIfAborted();
      checkLimit(`${url}`, this.bytes, BYTES);
      throw new TypeError(`${url} could not be fetched, was cut short or redirects to another origin`, { cause });
    }
  }
}
