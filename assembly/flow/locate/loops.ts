// One wall or one beacon against the first `count` points of the cluster.
import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import type { F64, I32 } from "../../primitives/memory.ts";
import { WALK } from "../beacons.ts";
import { AXIS_X, AXIS_Y, endOfPieces, FACING, PIECE_SIZE, PIECES, SLANT, X, Y } from "../chart/view.ts";
import { Cluster } from "./cluster.ts";

/** Lowers each point's squared room to its distance from a segment. It is good to the rounding of the segment's length. */
export function nearWall(ends: F64, at: i32, count: i32): void {
  const edgeX = ends[at + 2] - ends[at];
  const edgeY = ends[at + 3] - ends[at + 1];
  const perLength2 = 1 / (edgeX * edgeX + edgeY * edgeY + VANISHING);
  for (let k = 0; k < count; k++) {
    const dx = Cluster.x[k] - ends[at];
    const dy = Cluster.y[k] - ends[at + 1];
    const share = minOf(maxOf(0, (dx * edgeX + dy * edgeY) * perLength2), 1);
    const awayX = dx - share * edgeX;
    const awayY = dy - share * edgeY;
    Cluster.room2[k] = minOf(Cluster.room2[k], awayX * awayX + awayY * awayY);
  }
}

/** Gives a beacon the points that it serves best: those within `nook` of it, or in its cone and behind none of the pieces `hiders`. */
export function offer(list: F64, beacon: i32, hiders: I32, hiderCount: i32, nook: f64, count: i32): void {
  const least = list[beacon + PIECES];
  const greatest = list[endOfPieces(list, beacon)];
  for (let k = 0; k < count; k++) {
    const dx = Cluster.x[k] - list[beacon + X];
    const dy = Cluster.y[k] - list[beacon + Y];
    const ahead = dx * list[beacon + AXIS_X] + dy * list[beacon + AXIS_Y];
    const aside = dy * list[beacon + AXIS_X] - dx * list[beacon + AXIS_Y];
    const distance2 = dx * dx + dy * dy;
    const walk = list[beacon + WALK] + Math.sqrt(distance2);
    if (walk >= Cluster.walk[k]) continue;
    let isSeen = aside >= ahead * least && aside < ahead * greatest;
    for (let h = 0; h < hiderCount && isSeen; h++) {
      const piece = hiders[h];
      if (aside < ahead * list[piece] || aside >= ahead * list[piece + PIECE_SIZE]) continue;
      isSeen = ahead * list[piece + FACING] + aside * list[piece + SLANT] <= 1;
    }
    if (!isSeen && distance2 > nook * nook) continue;
    Cluster.walk[k] = walk;
    Cluster.beacon[k] = toFloat(beacon);
  }
}
