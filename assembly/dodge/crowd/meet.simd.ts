import { VANISHING } from "../../geometry/tolerances.ts";
import { add, clamp, div, dot, highs, lows, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, X } from "../../world/records.ts";
import { Rules } from "../rules.ts";
import { Self, WISH_X } from "../state.ts";
import { HEAVIEST, massOf } from "./bodies.ts";
import { EARNEST } from "./etiquette.ts";
import { findOwnWay, OwnWay } from "./own-way.ts";
import {
  ENCOUNTERS_SIZE,
  Encounters,
  GAP,
  HEFT,
  LICENCE,
  Neighbours,
  OTHER_SPEED,
  OTHER_VX,
  OTHER_VY,
  OTHER_WISH_SPEED,
  OTHER_WISH_X,
  OTHER_WISH_Y,
  OTHER_ZEAL,
  Own,
  PRESSING,
  SHARE,
  TOUCHING,
  TOWARDS_X,
  TOWARDS_Y,
} from "./state.ts";

/** A mask of those of encounters `k` and `k + 1` that are among the first `count`. */
// @inline
export function lanesFrom(k: i32, count: i32): v128 {
  return i32x4.lt_s(i32x4(0, 0, 1, 1), i32x4.splat(count - k));
}

// @inline
export function meetNeighbours(): void {
  const agents = Seekers.records;
  const pairs = Encounters.pairs;
  const last = Encounters.count - 1;
  const zero = splat(0);
  const one = splat(1);
  const step = splat(Rules.step);
  let k = 0;
  let at = 0;
  do {
    const first = Neighbours.close[k];
    const second = Neighbours.close[min(k + 1, last)];
    const a = SEEKER_SIZE * first;
    const b = SEEKER_SIZE * second;
    const offsetX = sub(lows(agents.vector(a, X), agents.vector(b, X)), splat(Self.x));
    const offsetY = sub(highs(agents.vector(a, X), agents.vector(b, X)), splat(Self.y));
    const distance = f64x2.sqrt(dot(offsetX, offsetY, offsetX, offsetY));
    const perDistance = div(one, distance);
    const coincide = f64x2.lt(distance, splat(VANISHING));
    if (v128.any_true(coincide)) findOwnWay();
    const x = v128.bitselect(splat(OwnWay.x), mul(offsetX, perDistance), coincide);
    const y = v128.bitselect(splat(OwnWay.y), mul(offsetY, perDistance), coincide);
    const touch = add(lows(agents.vector(a, RADIUS), agents.vector(b, RADIUS)), splat(Self.radius));
    const vx = lows(agents.vector(a, VX), agents.vector(b, VX));
    const vy = highs(agents.vector(a, VX), agents.vector(b, VX));
    const wishX = lows(agents.vector(a, WISH_X), agents.vector(b, WISH_X));
    const wishY = highs(agents.vector(a, WISH_X), agents.vector(b, WISH_X));
    const wishSpeed = f64x2.sqrt(dot(wishX, wishY, wishX, wishY));
    const speed = highs(agents.vector(a, RADIUS), agents.vector(b, RADIUS));
    const mass = f64x2(massOf(first), massOf(second));
    const driven = f64x2.eq(speed, zero);
    const fixed = v128.or(driven, v128.and(f64x2.eq(mass, splat(HEAVIEST)), f64x2.eq(wishSpeed, zero)));
    const heft = v128.bitselect(one, div(sub(mass, splat(Own.mass)), add(mass, splat(Own.mass))), fixed);
    const gap = f64x2.pmax(zero, sub(distance, touch));
    const room = add(gap, mul(dot(x, y, vx, vy), step));
    const advancing = mul(dot(x, y, splat(Self.vx), splat(Self.vy)), step);
    pairs.putVector(at, x, TOWARDS_X);
    pairs.putVector(at, y, TOWARDS_Y);
    pairs.putVector(at, touch, TOUCHING);
    pairs.putVector(at, sub(distance, touch), GAP);
    pairs.putVector(at, vx, OTHER_VX);
    pairs.putVector(at, vy, OTHER_VY);
    pairs.putVector(at, wishX, OTHER_WISH_X);
    pairs.putVector(at, wishY, OTHER_WISH_Y);
    pairs.putVector(at, wishSpeed, OTHER_WISH_SPEED);
    pairs.putVector(at, v128.andnot(speed, fixed), OTHER_SPEED);
    pairs.putVector(at, f64x2.pmin(one, div(wishSpeed, add(mul(splat(EARNEST), speed), splat(VANISHING)))), OTHER_ZEAL);
    pairs.putVector(at, heft, HEFT);
    pairs.putVector(at, v128.bitselect(room, clamp(mul(add(room, advancing), splat(0.5)), zero, gap), driven), SHARE);
    pairs.putVector(at, f64x2.pmax(zero, f64x2.neg(heft)), LICENCE);
    pairs.putVector(at, zero, PRESSING);
    k += 2;
    at += ENCOUNTERS_SIZE;
  } while (k <= last);
}
