import { Lattice } from "../../assembly/escape/lattice.ts";
import type { I32 } from "../../assembly/primitives/memory.ts";

export { traceOutline } from "../../assembly/escape/outline.ts";
export { fillOutline, sift, widen } from "../../assembly/escape/planes.ts";

export function usePlanes(bits: I32, bands: i32, height: i32, lastRow: i32, left: i32, right: i32): void {
  Lattice.bits = bits;
  Lattice.height = height;
  Lattice.size = bands * height;
  Lattice.lastRow = lastRow;
  Lattice.left = left;
  Lattice.right = right;
}
