import { VANISHING } from "../../geometry/tolerances.ts";
import { add, cross, div, dot, greatestLane, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { Self } from "../state.ts";
import {
  EAGER_HASTE,
  FIRM,
  FOLLOW,
  IDLE_HASTE,
  IDLE_ZEAL,
  LOOSE,
  PLODDING,
  RETREAT,
  ROUND_LIGHT,
  SAME_WAY,
  SIDESTEP,
} from "./etiquette.ts";
import { lanesFrom } from "./meet.simd.ts";
import {
  BOUND,
  Demands,
  ENCOUNTERS_SIZE,
  Encounters,
  GAP,
  HEFT,
  LICENCE,
  NORMAL_X,
  NORMAL_Y,
  OTHER_SPEED,
  OTHER_VX,
  OTHER_VY,
  OTHER_WISH_SPEED,
  OTHER_WISH_X,
  OTHER_WISH_Y,
  OTHER_ZEAL,
  Own,
  PRESSING,
  TOUCHING,
  TOWARDS_X,
  TOWARDS_Y,
  WEIGHT,
} from "./state.ts";

// @inline
export function foreseeCollisions(): void {
  const pairs = Encounters.pairs;
  const count = Encounters.count;
  const zero = splat(0);
  const one = splat(1);
  const ownSpeed = splat(Self.speed);
  const wishX = splat(Self.wishX);
  const wishY = splat(Self.wishY);
  let crossed = zero;
  let shoved = zero;
  let k = 0;
  let at = 0;
  do {
    const x = pairs.vector(at, TOWARDS_X);
    const y = pairs.vector(at, TOWARDS_Y);
    const heft = pairs.vector(at, HEFT);
    const zeal = pairs.vector(at, OTHER_ZEAL);
    const speed = pairs.vector(at, OTHER_SPEED);
    const lackX = sub(pairs.vector(at, OTHER_WISH_X), pairs.vector(at, OTHER_VX));
    const lackY = sub(pairs.vector(at, OTHER_WISH_Y), pairs.vector(at, OTHER_VY));
    const sway = f64x2.pmax(zero, heft);
    const vx = sub(splat(Self.vx), add(pairs.vector(at, OTHER_VX), mul(sway, lackX)));
    const vy = sub(splat(Self.vy), add(pairs.vector(at, OTHER_VY), mul(sway, lackY)));
    const leastZeal = f64x2.pmin(splat(Own.zeal), zeal);
    const eagerness = mul(mul(splat(EAGER_HASTE - IDLE_HASTE), leastZeal), leastZeal);
    const haste = mul(add(splat(IDLE_HASTE), eagerness), sub(one, mul(mul(splat(SIDESTEP), sway), zeal)));
    const distance = add(pairs.vector(at, TOUCHING), pairs.vector(at, GAP));
    const sin = f64x2.pmin(one, div(pairs.vector(at, TOUCHING), distance));
    const cap = mul(distance, haste);
    const offX = sub(vx, mul(x, cap));
    const offY = sub(vy, mul(y, cap));
    const off = f64x2.sqrt(dot(offX, offY, offX, offY));
    const perOff = div(one, off);
    const onCap = f64x2.gt(f64x2.neg(dot(offX, offY, x, y)), add(mul(sin, off), splat(VANISHING)));
    const side = v128.bitselect(one, splat(-1), f64x2.gt(cross(x, y, vx, vy), zero));
    const cos = mul(f64x2.sqrt(sub(one, mul(sin, sin))), side);
    const normalX = v128.bitselect(mul(offX, perOff), f64x2.neg(dot(y, x, cos, sin)), onCap);
    const normalY = v128.bitselect(mul(offY, perOff), cross(x, y, sin, cos), onCap);
    const change = v128.bitselect(sub(mul(sin, cap), off), f64x2.neg(dot(normalX, normalY, vx, vy)), onCap);

    const agility = mul(add(one, heft), ownSpeed);
    const present = dot(normalX, normalY, splat(Self.vx), splat(Self.vy));
    const wished = dot(normalX, normalY, wishX, wishY);
    const asked = add(present, div(mul(change, agility), add(agility, mul(sub(one, heft), speed))));
    const retreat = mul(add(splat(RETREAT), mul(sway, sway)), ownSpeed);
    const lacking = f64x2.pmin(f64x2.neg(dot(normalX, normalY, lackX, lackY)), sub(present, wished));
    const eased = sub(f64x2.pmin(asked, retreat), mul(splat(FOLLOW), f64x2.pmax(zero, lacking)));
    const licence = mul(splat(2 * Self.speed), pairs.vector(at, LICENCE));
    const bound = sub(v128.bitselect(eased, asked, f64x2.lt(wished, zero)), licence);
    const regard = f64x2.pmin(one, add(one, heft));
    const post = v128.and(f64x2.eq(speed, zero), f64x2.eq(zeal, zero));
    const loose = v128.and(f64x2.lt(leastZeal, splat(IDLE_ZEAL)), f64x2.gt(speed, zero));
    const weight = mul(mul(v128.bitselect(splat(LOOSE), splat(FIRM), loose), regard), regard);
    pairs.putVector(at, normalX, NORMAL_X);
    pairs.putVector(at, normalY, NORMAL_Y);
    pairs.putVector(at, bound, BOUND);
    pairs.putVector(at, v128.andnot(weight, post), WEIGHT);

    const pace = f64x2.pmax(pairs.vector(at, OTHER_WISH_SPEED), splat(PLODDING * Own.wishSpeed));
    const along = dot(wishX, wishY, pairs.vector(at, OTHER_WISH_X), pairs.vector(at, OTHER_WISH_Y));
    const sameWay = f64x2.gt(along, mul(splat(SAME_WAY * Own.wishSpeed), pace));
    const onwards = f64x2.ge(dot(wishX, wishY, pairs.vector(at, OTHER_VX), pairs.vector(at, OTHER_VY)), zero);
    const pressing = pairs.vector(at, PRESSING);
    const hinders = v128.andnot(v128.or(f64x2.gt(pressing, zero), f64x2.lt(wished, bound)), post);
    const crosses = v128.and(v128.andnot(hinders, v128.and(sameWay, onwards)), lanesFrom(k, count));
    crossed = f64x2.pmax(crossed, v128.and(f64x2.pmin(one, mul(mul(splat(ROUND_LIGHT), regard), regard)), crosses));
    shoved = f64x2.pmax(shoved, mul(mul(pressing, heft), zeal));
    k += 2;
    at += ENCOUNTERS_SIZE;
  } while (k < count);
  Demands.crossed = greatestLane(crossed);
  Demands.shoved = greatestLane(shoved);
}
