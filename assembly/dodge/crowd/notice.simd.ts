import { add, clamp, div, dot, highs, lows, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, X } from "../../world/records.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Candidates, PLACE_REACH, PLACE_X, PLACE_Y, PLACES_SIZE } from "./candidates.ts";
import { BERTH, CLOSE, COURSE_TIME } from "./etiquette.ts";
import { Neighbours, Own } from "./state.ts";

/** A bit for each of `length` candidates from `first` on, set if its reach overlaps the agent's. */
// @inline
function markWithinReach(first: i32, length: i32): u64 {
  const places = Candidates.places;
  const selfX = splat(Self.x);
  const selfY = splat(Self.y);
  const own = splat(Own.reach);
  const begin = PLACES_SIZE * (first >> 1);
  let at = PLACES_SIZE * ((first + length + 1) >> 1);
  let marks: u64 = 0;
  do {
    at -= PLACES_SIZE;
    const x = sub(places.vector(at, PLACE_X), selfX);
    const y = sub(places.vector(at, PLACE_Y), selfY);
    const reach = add(places.vector(at, PLACE_REACH), own);
    marks = (marks << 2) | u64(u32(i64x2.bitmask(f64x2.lt(dot(x, y, x, y), mul(reach, reach)))));
  } while (at > begin);
  return marks & (u64(-1) >> (64 - length));
}

// @inline
export function listNoticed(count: i32): void {
  const rows = Candidates.rows;
  const noticed = Neighbours.noticed;
  const self = Self.row;
  let found = 0;
  for (let first = 0; first < count; first += 64) {
    for (let marks = markWithinReach(first, min(64, count - first)); marks !== 0; marks &= marks - 1) {
      const row = rows[first + i32(ctz(marks))];
      noticed[found] = row;
      found += i32(row !== self);
    }
  }
  Neighbours.noticedCount = found;
}

// @inline
export function sortNoticed(): void {
  const agents = Seekers.records;
  const noticed = Neighbours.noticed;
  const closeRows = Neighbours.close;
  const aheadRows = Neighbours.ahead;
  const last = Neighbours.noticedCount - 1;
  const courseX = splat((Self.vx + Self.wishX) * 0.5);
  const courseY = splat((Self.vy + Self.wishY) * 0.5);
  const selfX = splat(Self.x);
  const selfY = splat(Self.y);
  const radius = splat(Self.radius);
  const ownSpeed = splat(Self.speed);
  const step = splat(Rules.step);
  let closeCount = 0;
  let aheadCount = 0;
  let k = 0;
  do {
    const first = noticed[k];
    const second = noticed[min(k + 1, last)];
    const a = SEEKER_SIZE * first;
    const b = SEEKER_SIZE * second;
    const x = sub(lows(agents.vector(a, X), agents.vector(b, X)), selfX);
    const y = sub(highs(agents.vector(a, X), agents.vector(b, X)), selfY);
    const otherX = lows(agents.vector(a, VX), agents.vector(b, VX));
    const otherY = highs(agents.vector(a, VX), agents.vector(b, VX));
    const touch = add(lows(agents.vector(a, RADIUS), agents.vector(b, RADIUS)), radius);
    const top = highs(agents.vector(a, RADIUS), agents.vector(b, RADIUS));
    const speed = v128.or(top, v128.and(add(f64x2.abs(otherX), f64x2.abs(otherY)), f64x2.eq(top, splat(0))));
    const close = add(mul(touch, splat(1 + CLOSE)), mul(add(speed, ownSpeed), step));
    const vx = sub(courseX, otherX);
    const vy = sub(courseY, otherY);
    const time = clamp(div(dot(x, y, vx, vy), dot(vx, vy, vx, vy)), splat(0), splat(COURSE_TIME));
    const missX = sub(x, mul(vx, time));
    const missY = sub(y, mul(vy, time));
    const berth = mul(touch, splat(1 + BERTH));
    const bodies = i64x2.bitmask(f64x2.ne(touch, splat(0))) & (1 + 2 * i32(k < last));
    const isClose = i64x2.bitmask(f64x2.lt(dot(x, y, x, y), mul(close, close))) & bodies;
    const isAhead = i64x2.bitmask(f64x2.lt(dot(missX, missY, missX, missY), mul(berth, berth))) & bodies & ~isClose;
    closeRows[closeCount] = first;
    closeCount += isClose & 1;
    closeRows[closeCount] = second;
    closeCount += isClose >> 1;
    aheadRows[aheadCount] = first;
    aheadCount += isAhead & 1;
    aheadRows[aheadCount] = second;
    aheadCount += isAhead >> 1;
    k += 2;
  } while (k <= last);
  Neighbours.closeCount = closeCount;
  Neighbours.aheadCount = aheadCount;
}
