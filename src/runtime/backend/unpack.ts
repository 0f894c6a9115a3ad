/** The printable characters that are no hex digit, and that mean nothing in a string or to HTML. */
export const SHORTHANDS = "ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ !#%&()*+,-./:;=>?@[]^_{|}~";

/**
 * The bytes of an inlined module. Its text is hex, in which the commonest bytes have a shorthand each, and it begins
 * with those bytes in order. That is shorter than base64 and gzips far better, since a byte always looks the same.
 */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const rank = SHORTHANDS.indexOf(text[at]);
    bytes[count++] = rank >= 0 ? bytes[rank] : Number.parseInt(text[at] + text[++at], 16);
  }
  return bytes.subarray(SHORTHANDS.length, count);
}
