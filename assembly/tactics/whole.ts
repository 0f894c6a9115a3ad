/** As `toInt`, for a value that is whole already. */
export function asInt(value: f64): i32 {
  return value | 0;
}
