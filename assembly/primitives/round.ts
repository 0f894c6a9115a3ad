/** Adding this leaves no bits for a fraction: 1.5 × 2⁵². */
const WHOLE: f64 = 6755399441055744;

/** The nearest integer, or the even one of two. In WASM it is several times quicker than `toInt`, whose range it has. */
export function nearestInt(value: f64): i32 {
  return (value + WHOLE - WHOLE) | 0;
}
