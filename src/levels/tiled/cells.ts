// The four ways in which Tiled saves a layer's cells: a list, CSV, base64, and base64 compressed.
import { Gunzip, strToU8, Unzlib } from "fflate";
import { checkWhole } from "../../runtime/input/values.ts";
import { type Fields, numeric } from "../fields.ts";
import { attempt, SAVE_AGAIN } from "../files.ts";
import { isIntact } from "./checksums.ts";

/** Packed bytes to inflate at a time. They can grow a thousandfold, and no more is made before the size is checked. */
const SLICE = 4096;

function wrongSize(part: Fields, found: number | string, count: number): RangeError {
  return part.refusal(`has ${found} cells, but its width and height make ${count}; ${SAVE_AGAIN}`);
}

function inflate(part: Fields, compression: "zlib" | "gzip", packed: Uint8Array, count: number): Uint8Array {
  const bytes = new Uint8Array(4 * count);
  let length = 0;
  const stream = new (compression === "zlib" ? Unzlib : Gunzip)((piece: Uint8Array) => {
    if (length + piece.length <= bytes.length) bytes.set(piece, length);
    length += piece.length;
  });
  for (let at = 0; at < packed.length; at += SLICE) {
    const push = (): void => stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    attempt(`${part.where} is cut short or damaged`, SAVE_AGAIN, push);
    if (length > bytes.length) throw wrongSize(part, `more than ${count}`, count);
  }
  if (isIntact(compression, packed, bytes.subarray(0, length))) return bytes.subarray(0, length);
  throw part.refusal(`is cut short or damaged (wrong checksum); ${SAVE_AGAIN}`);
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
