import { maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { Lattice } from "./lattice.ts";
import { traceOutline } from "./outline.ts";
import { fillOutline } from "./planes.ts";
import { Runner } from "./runner.ts";

/** Register: all that lies within `radius` of a segment: a threat's sweep over one step, or a wall. */
export class Capsule {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  static radius: f64 = NaN;
}

/** Sets the cells of `plane` that lie in `Capsule`. */
export function drawCapsule(plane: i32): void {
  const scale = 1 / Lattice.cell;
  const radius = Capsule.radius * scale;
  const downwards = Capsule.y <= Capsule.toY;
  const x = ((downwards ? Capsule.x : Capsule.toX) - Runner.x) * scale + toFloat(Lattice.homeColumn);
  const toX = ((downwards ? Capsule.toX : Capsule.x) - Runner.x) * scale + toFloat(Lattice.homeColumn);
  const y = (minOf(Capsule.y, Capsule.toY) - Runner.y) * scale + toFloat(Lattice.homeRow);
  const toY = (maxOf(Capsule.y, Capsule.toY) - Runner.y) * scale + toFloat(Lattice.homeRow);
  const first = maxOf(Math.ceil(y - radius), toFloat(Lattice.top));
  const last = minOf(Math.floor(toY + radius), toFloat(Lattice.bottom));
  const beside = maxOf(x, toX) + radius < toFloat(Lattice.left) || minOf(x, toX) - radius > toFloat(Lattice.right);
  if (beside || !(first <= last && radius > 0)) return;

  traceOutline(x, y, toX, toY, radius);
  fillOutline(plane, toInt(first), toInt(last));
}
