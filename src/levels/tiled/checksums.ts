// The inflater skips a stream's checksum, and damage to a stream often leaves its length as it was.

export type Compression = "zlib" | "gzip";

const ADLER_BASE = 65521;

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let k = 0; k < bytes.length; k++) {
    low += bytes[k];
    if (low >= ADLER_BASE) low -= ADLER_BASE;
    high += low;
    if (high >= ADLER_BASE) high -= ADLER_BASE;
  }
  return (high << 16) | low;
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let k = 0; k < bytes.length; k++) {
    crc ^= bytes[k];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc;
}

/** Whether a zlib or gzip stream ends in the checksum of the `bytes` that came out of it. */
export function isIntact(compression: Compression, packed: Uint8Array, bytes: Uint8Array): boolean {
  if (packed.length < 8) return false;
  const end = new DataView(packed.buffer, packed.byteOffset + packed.length - 8);
  return compression === "zlib" ? end.getInt32(4) === adler32(bytes) : end.getInt32(0, true) === crc32(bytes);
}
