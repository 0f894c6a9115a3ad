// Arrays for kernels. Scratch is a stack: its contents start undefined and last until `release` or the end of the call.
// Kernels never read `length`, which WASM's arrays lack and which here may be more than was asked for.

export type F64 = Float64Array;
export type F32 = Float32Array;
export type I32 = Int32Array;
export type U8 = Uint8Array;

/** Placeholders for fields that are set before use. */
export const NO_F64: F64 = /* @__PURE__ */ new Float64Array(0);
export const NO_F32: F32 = /* @__PURE__ */ new Float32Array(0);
export const NO_I32: I32 = /* @__PURE__ */ new Int32Array(0);
export const NO_U8: U8 = /* @__PURE__ */ new Uint8Array(0);

// The n-th allocation of a call reuses the array that the n-th of the last call had, so a steady frame makes no garbage.
const f64s: F64[] = [];
const f32s: F32[] = [];
const i32s: I32[] = [];
const u8s: U8[] = [];
let depth = 0;

function take<T extends F64 | F32 | I32 | U8>(pool: T[], Kind: new (length: number) => T, length: i32): T {
  while (pool.length <= depth) pool.push(new Kind(0));
  // The spare quarter spares a table that creeps upwards a new array every frame.
  if (pool[depth].length < length + 16) pool[depth] = new Kind(length + (length >> 2) + 16);
  return pool[depth++];
}

export function allocF64(length: i32): F64 {
  return take(f64s, Float64Array, length);
}

export function allocF32(length: i32): F32 {
  return take(f32s, Float32Array, length);
}

export function allocI32(length: i32): I32 {
  return take(i32s, Int32Array, length);
}

export function allocU8(length: i32): U8 {
  return take(u8s, Uint8Array, length);
}

/** The top of the scratch stack, for `release`. */
export function mark(): i32 {
  return depth;
}

/** Frees all that was allocated since `top` was marked. */
export function release(top: i32): void {
  depth = top;
}
