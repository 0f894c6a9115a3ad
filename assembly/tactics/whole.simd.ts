/** Adding 1.5 * 2^52 leaves a whole number in the low bits, at a third of the cost of WASM's checked conversion. */
// @inline
export function asInt(value: f64): i32 {
  if (!ASC_NO_ASSERT) assert(value === f64(i32(value)));
  return i32(reinterpret<i64>(value + 6755399441055744.0));
}
