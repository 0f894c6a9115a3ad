import { VANISHING } from "../../geometry/tolerances.ts";
import { add, clamp, dot, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { toFloat } from "../../primitives/math.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
import { WALK } from "../beacons.ts";
import { AXIS_X, AXIS_Y, endOfPieces, FACING, PIECE_SIZE, PIECES, SLANT, X, Y } from "../chart/view.ts";
import { Cluster } from "./cluster.ts";

export function nearWall(ends: F64, at: i32, count: i32): void {
  const xs = Cluster.x;
  const ys = Cluster.y;
  const rooms = Cluster.room2;
  const x = ends.splat(at);
  const y = ends.splat(at + 1);
  const edgeX = sub(ends.splat(at + 2), x);
  const edgeY = sub(ends.splat(at + 3), y);
  const perLength2 = f64x2.div(splat(1), add(dot(edgeX, edgeY, edgeX, edgeY), splat(VANISHING)));
  let k = 0;
  do {
    const dx = sub(xs.vector(k), x);
    const dy = sub(ys.vector(k), y);
    const share = clamp(mul(dot(dx, dy, edgeX, edgeY), perLength2), splat(0), splat(1));
    const awayX = sub(dx, mul(share, edgeX));
    const awayY = sub(dy, mul(share, edgeY));
    rooms.putVector(k, f64x2.pmin(rooms.vector(k), dot(awayX, awayY, awayX, awayY)));
    k += 2;
  } while (k < count);
}

// @inline
function isBetween(ahead: v128, aside: v128, from: v128, to: v128): v128 {
  return v128.and(f64x2.ge(aside, mul(ahead, from)), f64x2.lt(aside, mul(ahead, to)));
}

export function offer(list: F64, beacon: i32, hiders: I32, hiderCount: i32, nook: f64, count: i32): void {
  const xs = Cluster.x;
  const ys = Cluster.y;
  const walks = Cluster.walk;
  const beacons = Cluster.beacon;
  const axisX = list.splat(beacon + AXIS_X);
  const axisY = list.splat(beacon + AXIS_Y);
  const least = list.splat(beacon + PIECES);
  const greatest = list.splat(endOfPieces(list, beacon));
  const offered = splat(toFloat(beacon));
  const nook2 = splat(nook * nook);
  const one = splat(1);
  let k = 0;
  do {
    const dx = sub(xs.vector(k), list.splat(beacon + X));
    const dy = sub(ys.vector(k), list.splat(beacon + Y));
    const ahead = dot(dx, dy, axisX, axisY);
    const aside = sub(mul(dy, axisX), mul(dx, axisY));
    const distance2 = dot(dx, dy, dx, dy);
    let seen = isBetween(ahead, aside, least, greatest);
    for (let h = 0; h < hiderCount; h++) {
      const piece = hiders[h];
      const isBeyond = f64x2.gt(dot(ahead, aside, list.splat(piece + FACING), list.splat(piece + SLANT)), one);
      seen = v128.andnot(
        seen,
        v128.and(isBeyond, isBetween(ahead, aside, list.splat(piece), list.splat(piece + PIECE_SIZE))),
      );
    }
    // NaN where it does not serve.
    const walk = v128.or(
      add(list.splat(beacon + WALK), f64x2.sqrt(distance2)),
      v128.andnot(f64x2.gt(distance2, nook2), seen),
    );
    const best = walks.vector(k);
    beacons.putVector(k, v128.bitselect(offered, beacons.vector(k), f64x2.lt(walk, best)));
    walks.putVector(k, f64x2.pmin(best, walk));
    k += 2;
  } while (k < count);
}
