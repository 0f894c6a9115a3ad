import { toFloat } from "../../primitives/math.ts";
import { Self } from "../state.ts";

/** Where the agent takes another on the very same spot to be, as a unit vector. Nearby rows get distant directions. */
export class OwnWay {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

// @inline
export function findOwnWay(): void {
  const turn = toFloat(Self.row) * 0.6180339887498949;
  const quarter = 4 * (turn - Math.floor(turn));
  const x = Math.abs(quarter - 2) - 1;
  const y = (1 - Math.abs(x)) * (quarter < 2 ? 1.0 : -1.0);
  OwnWay.x = x / Math.sqrt(x * x + y * y);
  OwnWay.y = y / Math.sqrt(x * x + y * y);
}
