/** After adding this, the low word of a double is its nearest integer. */
export const WHOLE: f64 = 6755399441055744;

// @inline
export function nearestInt(value: f64): i32 {
  if (!ASC_NO_ASSERT) assert(Math.abs(value) < 2147483647);
  return i32(reinterpret<i64>(value + WHOLE));
}
