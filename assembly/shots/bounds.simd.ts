import { splat } from "../primitives/f64x2.simd.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import { TARGET_SIZE } from "./slots.ts";

export function measure(bounds: F64, at: i32, records: F64, order: I32, first: i32, last: i32): void {
  // Half a record at a time, whose bounds stay in registers.
  for (let field = 0; field < TARGET_SIZE; field += 4) {
    let leastFront = splat(Infinity);
    let leastBack = leastFront;
    let greatestFront = splat(-Infinity);
    let greatestBack = greatestFront;
    for (let k = first; k < last; k++) {
      const front = records.vector(order[k] + field);
      const back = records.vector(order[k] + field, 2);
      leastFront = f64x2.pmin(leastFront, front);
      leastBack = f64x2.pmin(leastBack, back);
      greatestFront = f64x2.pmax(greatestFront, front);
      greatestBack = f64x2.pmax(greatestBack, back);
    }
    bounds.putVector(at + field, leastFront);
    bounds.putVector(at + field, leastBack, 2);
    bounds.putVector(at + field, greatestFront, TARGET_SIZE);
    bounds.putVector(at + field, greatestBack, TARGET_SIZE + 2);
  }
}
