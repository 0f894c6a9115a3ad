// An array is a bare pointer, aligned for vectors and padded to a whole one.
import { HEADER_BYTES, LIMIT_ADDRESS, TOP_ADDRESS } from "./heap-layout.ts";

/** Imported from the host, which abandons the call and repeats it in a memory that reaches `end`. */
declare function outOfScratch(end: f64): void;

/** Where `bytes` bytes at `offset` into `array` lie. The checked build traps outside the size in the array's header. */
// @inline
function address(array: usize, offset: i32, bytes: i32): usize {
  if (!ASC_NO_ASSERT) {
    const size = load<u32>(array - HEADER_BYTES);
    assert(array !== 0 && offset >= 0 && u32(offset + bytes) <= (bytes === 16 ? (size + 15) & ~15 : size));
  }
  // Binaryen moves a constant out of an index only where the sum has another.
  return array + offset + 16 - 16;
}

/** A constant `field`, given apart from the index, is folded into the instruction. */
// @inline
function vectorAddress(array: usize, offset: i32, field: i32): usize {
  if (!ASC_NO_ASSERT) address(array, offset + field, 16);
  return array + offset + field;
}

@unmanaged
export class F64 {
  @inline @operator("[]") get(index: i32): f64 {
    return load<f64>(address(changetype<usize>(this), index << 3, 8));
  }
  @inline @operator("[]=") put(index: i32, value: f64): void {
    store<f64>(address(changetype<usize>(this), index << 3, 8), value);
  }
  @inline vector(index: i32, field: i32 = 0): v128 {
    return v128.load(vectorAddress(changetype<usize>(this), index << 3, field << 3));
  }
  @inline putVector(index: i32, value: v128, field: i32 = 0): void {
    v128.store(vectorAddress(changetype<usize>(this), index << 3, field << 3), value);
  }
  @inline splat(index: i32): v128 {
    return v128.load_splat<f64>(address(changetype<usize>(this), index << 3, 8));
  }
  fill(value: f64, from: i32, to: i32): void {
    let index = from;
    for (; index + 2 <= to; index += 2) this.putVector(index, f64x2.splat(value));
    if (index < to) this[index] = value;
  }
}

@unmanaged
export class F32 {
  @inline @operator("[]") get(index: i32): f32 {
    return load<f32>(address(changetype<usize>(this), index << 2, 4));
  }
  @inline @operator("[]=") put(index: i32, value: f32): void {
    store<f32>(address(changetype<usize>(this), index << 2, 4), value);
  }
  @inline vector(index: i32, field: i32 = 0): v128 {
    return v128.load(vectorAddress(changetype<usize>(this), index << 2, field << 2));
  }
  @inline putVector(index: i32, value: v128, field: i32 = 0): void {
    v128.store(vectorAddress(changetype<usize>(this), index << 2, field << 2), value);
  }
  @inline splat(index: i32): v128 {
    return v128.load_splat<f32>(address(changetype<usize>(this), index << 2, 4));
  }
  fill(value: f32, from: i32, to: i32): void {
    for (let index = from; index < to; index++) this[index] = value;
  }
}

@unmanaged
export class I32 {
  @inline @operator("[]") get(index: i32): i32 {
    return load<i32>(address(changetype<usize>(this), index << 2, 4));
  }
  @inline @operator("[]=") put(index: i32, value: i32): void {
    store<i32>(address(changetype<usize>(this), index << 2, 4), value);
  }
  @inline vector(index: i32, field: i32 = 0): v128 {
    return v128.load(vectorAddress(changetype<usize>(this), index << 2, field << 2));
  }
  @inline putVector(index: i32, value: v128, field: i32 = 0): void {
    v128.store(vectorAddress(changetype<usize>(this), index << 2, field << 2), value);
  }
  fill(value: i32, from: i32, to: i32): void {
    let index = from;
    for (; index + 4 <= to; index += 4) this.putVector(index, i32x4.splat(value));
    for (; index < to; index++) this[index] = value;
  }
}

@unmanaged
export class U8 {
  @inline @operator("[]") get(index: i32): i32 {
    return load<u8>(address(changetype<usize>(this), index, 1));
  }
  @inline @operator("[]=") put(index: i32, value: i32): void {
    store<u8>(address(changetype<usize>(this), index, 1), value);
  }
  @inline vector(index: i32, field: i32 = 0): v128 {
    return v128.load(vectorAddress(changetype<usize>(this), index, field));
  }
  @inline putVector(index: i32, value: v128, field: i32 = 0): void {
    v128.store(vectorAddress(changetype<usize>(this), index, field), value);
  }
  fill(value: i32, from: i32, to: i32): void {
    memory.fill(address(changetype<usize>(this), from, to - from), u8(value), to - from);
  }
}

export const NO_F64 = changetype<F64>(0);
export const NO_F32 = changetype<F32>(0);
export const NO_I32 = changetype<I32>(0);
export const NO_U8 = changetype<U8>(0);

function take(length: i32, itemBytes: u64): usize {
  // On a cache line, so that a 64-byte record takes one fetch.
  const start = (load<u32>(TOP_ADDRESS) + HEADER_BYTES + 63) & ~63;
  const bytes = u64(u32(length)) * itemBytes;
  const end = u64(start) + ((bytes + 15) & ~15);
  if (end > u64(load<u32>(LIMIT_ADDRESS))) outOfScratch(f64(end));
  store<u32>(TOP_ADDRESS, u32(end));
  if (!ASC_NO_ASSERT) {
    assert(__heap_base <= usize(TOP_ADDRESS));
    store<u32>(start - HEADER_BYTES, u32(bytes));
    // NaN as a float and -1 as an integer: reading before writing then shows.
    memory.fill(start, 0xff, usize(bytes));
  }
  return start;
}

export function allocF64(length: i32): F64 {
  return changetype<F64>(take(length, 8));
}

export function allocF32(length: i32): F32 {
  return changetype<F32>(take(length, 4));
}

export function allocI32(length: i32): I32 {
  return changetype<I32>(take(length, 4));
}

export function allocU8(length: i32): U8 {
  return changetype<U8>(take(length, 1));
}

export function mark(): i32 {
  return load<i32>(TOP_ADDRESS);
}

export function release(top: i32): void {
  store<i32>(TOP_ADDRESS, top);
}
