// How much of a move enemies see, found by following it through each one's fan.

import { bearing, isAnticlockwise } from "../../geometry/angles.ts";
import { close, openGaps } from "../../geometry/gaps.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { ENEMY_HORIZON, ENEMY_RANGE, ENEMY_X, ENEMY_Y, enemyAt, Sight, VIEW_WEDGES, viewOf } from "./enemies.ts";
import { Fans, WEDGE_DEPTH, WEDGE_NX, WEDGE_NY, WEDGE_SIZE, WEDGE_UX, WEDGE_UY, wedgeAt } from "./fan.ts";

class Exposure {
  /** What no enemy has been found to see, as shares of the move. */
  static unseen: F64 = NO_F64;
  /** The stretch that the enemy in hand was last found to see, which is not closed yet. */
  static from: f64 = NaN;
  static to: f64 = NaN;
  /** The enemy that last saw enough, and is asked first. */
  static keenest: i32 = 0;
}

export function reserveExposure(): void {
  Exposure.unseen = newList(64);
  Exposure.keenest = 0;
}

/** `sense` is -1 where the move is followed backwards, and its shares are negated. */
function closeStretch(sense: f64): void {
  if (!(Exposure.to > Exposure.from)) return;
  const from = sense > 0 ? Exposure.from : -Exposure.to;
  Exposure.unseen = close(Exposure.unseen, from, sense > 0 ? Exposure.to : -Exposure.from);
}

/**
 * Closes what an enemy sees of the offsets (x, y) + (dx, dy) t from it, for t from `from` to `to`, which run
 * anticlockwise from one wedge to another. False once that is more than `enough`.
 */
function closeSeen(
  enemy: i32,
  wedge: i32,
  last: i32,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  from: f64,
  to: f64,
  sense: f64,
  enough: f64,
): bool {
  const wedges = Fans.wedges;
  const first = viewOf(enemy, VIEW_WEDGES);
  const end = viewOf(enemy, VIEW_WEDGES + 1);
  Exposure.from = from;
  Exposure.to = from;
  while (from < to) {
    const next = wedge + WEDGE_SIZE < end ? wedge + WEDGE_SIZE : first;
    const ux = wedges[next + WEDGE_UX];
    const uy = wedges[next + WEDGE_UY];
    const leaves = wedge === last ? to : minOf(maxOf(from, (uy * x - ux * y) / (ux * dy - uy * dx)), to);
    // It is beyond the wedge's wall by `past` + `rate` t.
    const past = wedges[wedge + WEDGE_NX] * x + wedges[wedge + WEDGE_NY] * y - wedges[wedge + WEDGE_DEPTH];
    const rate = wedges[wedge + WEDGE_NX] * dx + wedges[wedge + WEDGE_NY] * dy;
    const startsSeen = past + rate * from < 0;
    const endsSeen = past + rate * leaves < 0;
    if (startsSeen || endsSeen) {
      const appears = startsSeen ? from : -past / rate;
      if (appears > Exposure.to) {
        closeStretch(sense);
        Exposure.from = appears;
      }
      Exposure.to = endsSeen ? leaves : -past / rate;
      enough -= Exposure.to - appears;
      if (enough < 0) return false;
    }
    from = leaves;
    wedge = next;
  }
  closeStretch(sense);
  return true;
}

/** As `closeSeen`, for any move. */
function watchMove(enemy: i32, x: f64, y: f64, dx: f64, dy: f64, enough: f64): bool {
  const length2 = dx * dx + dy * dy;
  const turn = x * dy - y * dx;
  const nearest = -(x * dx + y * dy) / length2;
  const share = minOf(maxOf(nearest, 0), 1);
  if (lengthOf(x + share * dx, y + share * dy) > enemyAt(enemy, ENEMY_HORIZON)) return true;
  const range = enemyAt(enemy, ENEMY_RANGE);
  const half = Math.sqrt(maxOf(range * range * length2 - turn * turn, 0)) / length2;
  const from = maxOf(nearest - half, 0);
  const to = minOf(nearest + half, 1);
  const first = viewOf(enemy, VIEW_WEDGES);
  const end = viewOf(enemy, VIEW_WEDGES + 1);
  if (first === end) return true;
  let a = bearing(x + from * dx, y + from * dy);
  let b = bearing(x + to * dx, y + to * dy);
  // An end that is at the enemy has no bearing.
  if (Number.isNaN(a)) a = b;
  if (Number.isNaN(b)) b = a;
  const wedge = wedgeAt(Fans.wedges, first, end, a);
  const last = wedgeAt(Fans.wedges, first, end, b);
  return isAnticlockwise(a, b, turn)
    ? closeSeen(enemy, wedge, last, x, y, dx, dy, from, to, 1, enough)
    : closeSeen(enemy, last, wedge, x, y, -dx, -dy, -to, -from, -1, enough);
}

/** How much of a move some enemy sees. It may give Infinity for more than `enough`. */
export function exposureOf(x: f64, y: f64, toX: f64, toY: f64, enough: f64): f64 {
  const length = lengthOf(toX - x, toY - y);
  if (length === 0) return 0;
  openGaps(Exposure.unseen, 0, 1);
  for (let asked = 0; asked < Sight.count && endOf(Exposure.unseen) > FIRST; asked++) {
    const enemy = Exposure.keenest;
    const offsetX = x - enemyAt(enemy, ENEMY_X);
    if (!watchMove(enemy, offsetX, y - enemyAt(enemy, ENEMY_Y), toX - x, toY - y, enough / length)) return Infinity;
    Exposure.keenest = enemy + 1 < Sight.count ? enemy + 1 : 0;
  }
  const unseen = Exposure.unseen;
  let share: f64 = 1;
  for (let k = FIRST; k < endOf(unseen); k += 2) share -= unseen[k + 1] - unseen[k];
  return maxOf(share, 0) * length;
}
