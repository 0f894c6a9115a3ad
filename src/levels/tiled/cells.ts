// The four ways in which Tiled saves a layer's cells: a list, CSV, base64, and base64 compressed.
import { Gunzip, gunzipSync, strToU8, Unzlib, unzlibSync } from "fflate";
import { checkWhole } from "../../runtime/input/values.ts";
import { type Fields, numeric } from "../fields.ts";
import { attempt, SAVE_AGAIN } from "../files.ts";
import { type Compression, isIntact } from "./checksums.ts";

/** Packed bytes to inflate at a time. They can grow a thousandfold, and no more is made before the size is checked. */
const SLICE = 4096;

function wrongSize(part: Fields, found: number | string, count: number): RangeError {
  return part.refusal(`has ${found} cells, but its width and height make ${count}; ${SAVE_AGAIN}`);
}

/** Fills `out` from a stream, as far as both go. */
function inflateInto(out: Uint8Array, compression: Compression, packed: Uint8Array): Uint8Array {
  // Setting up a stream costs more than all of a chunk does.
  if (packed.length <= SLICE) return (compression === "zlib" ? unzlibSync : gunzipSync)(packed, { out });
  let length = 0;
  const stream = new (compression === "zlib" ? Unzlib : Gunzip)((piece: Uint8Array) => {
    const taken = piece.subarray(0, out.length - length);
    out.set(taken, length);
    length += taken.length;
  });
  for (let at = 0; at < packed.length && length < out.length; at += SLICE) {
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  return out.subarray(0, length);
}

function inflate(part: Fields, compression: Compression, packed: Uint8Array, count: number): Uint8Array {
  const fault = `${part.where} is cut short or damaged`;
  // One byte to spare shows that there is too much.
  const bytes = attempt(fault, SAVE_AGAIN, () => inflateInto(new Uint8Array(4 * count + 1), compression, packed));
  if (bytes.length > 4 * count) throw wrongSize(part, `more than ${count}`, count);
  if (!isIntact(compression, packed, bytes)) throw new RangeError(`${fault} (wrong checksum); ${SAVE_AGAIN}`);
  return bytes;
}

function fromBase64(layer: Fields, part: Fields, count: number): Uint32Array {
  if (layer.get("compression") === "zstd") {
    throw layer.refusal("is compressed with zstd; in the map's properties, set Tile Layer Format to zlib or CSV");
  }
  const text = part.text("data");
  const packed = attempt(`${part.where} is not base64`, SAVE_AGAIN, () => strToU8(atob(text), true));
  const compression = layer.choice("compression", ["", "zlib", "gzip"]);
  const bytes = compression ? inflate(part, compression, packed, count) : packed;
  if (bytes.length !== 4 * count) throw wrongSize(part, bytes.length / 4, count);
  return new Uint32Array(bytes.buffer, 0, count);
}

function fromCsv(part: Fields): unknown[] {
  const text = part.text("data").trimEnd().replace(/,$/, "");
  return attempt(`${part.where} is not whole numbers between commas`, SAVE_AGAIN, () => JSON.parse(`[${text}]`));
}

/** The `count` cells of `part`, which is the layer or one of its chunks: tile ids, with flips in the top bits. */
export function cellsOf(layer: Fields, part: Fields, count: number): ArrayLike<number> {
  const isText = typeof part.get("data") === "string";
  if (isText && layer.choice("encoding", ["csv", "base64"]) === "base64") return fromBase64(layer, part, count);
  const list = isText ? fromCsv(part) : part.array("data");
  if (list.length !== count) throw wrongSize(part, list.length, count);
  const cells = new Uint32Array(count);
  for (let k = 0; k < count; k++) {
    const cell = numeric(list[k]);
    const isId = typeof cell === "number" && cell >>> 0 === cell;
    cells[k] = isId ? cell : checkWhole(`${part.where}: cell ${k}`, cell, 0, 2 ** 32 - 1);
  }
  return cells;
}
