import { VANISHING } from "../../geometry/tolerances.ts";
import { add, clamp, div, dot, highs, lows, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { maxOf } from "../../primitives/math.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import {
  BACKING,
  CLOSE,
  CLOSING_STEPS,
  CLOSING_TIME,
  CRAMPED,
  ELBOW_ROOM,
  FAVOURED_X,
  FAVOURED_Y,
  IDLE_MASS_CLAIM,
  MASS_CLAIM,
  MOMENTUM_CLAIM,
  OVERWHELMING,
  PARTING_TIME,
  PUSH_PASSED_ON,
  STEEPNESS,
  WAITING,
  WALKING_CLAIM,
} from "./etiquette.ts";
import { lanesFrom } from "./meet.simd.ts";
import {
  Demands,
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
  TOUCHING,
  TOWARDS_X,
  TOWARDS_Y,
} from "./state.ts";

// @inline
function deference(at: i32): v128 {
  const pairs = Encounters.pairs;
  const x = pairs.vector(at, TOWARDS_X);
  const y = pairs.vector(at, TOWARDS_Y);
  const wishX = pairs.vector(at, OTHER_WISH_X);
  const wishY = pairs.vector(at, OTHER_WISH_Y);
  const heft = pairs.vector(at, HEFT);
  const zeal = pairs.vector(at, OTHER_ZEAL);
  const speed = pairs.vector(at, OTHER_SPEED);
  const ownLead = dot(splat(Self.wishX), splat(Self.wishY), sub(splat(FAVOURED_X), x), sub(splat(FAVOURED_Y), y));
  const otherLead = dot(wishX, wishY, add(splat(FAVOURED_X), x), add(splat(FAVOURED_Y), y));
  const own = add(splat(WALKING_CLAIM), div(ownLead, splat(Own.wishSpeed + VANISHING)));
  const other = add(splat(WALKING_CLAIM), div(otherLead, add(pairs.vector(at, OTHER_WISH_SPEED), splat(VANISHING))));
  const idleness = sub(splat(1), f64x2.pmin(splat(Own.zeal), zeal));
  const stake = add(
    div(splat(MASS_CLAIM), sub(splat(OVERWHELMING), f64x2.abs(heft))),
    mul(splat(IDLE_MASS_CLAIM), idleness),
  );
  const claims = add(sub(mul(zeal, other), mul(splat(Own.zeal), own)), mul(stake, heft));
  const commonX = add(splat(Self.vx), pairs.vector(at, OTHER_VX));
  const commonY = add(splat(Self.vy), pairs.vector(at, OTHER_VY));
  const keenest = f64x2.pmax(splat(Own.zeal), zeal);
  const opposed = f64x2.lt(dot(splat(Self.wishX), splat(Self.wishY), wishX, wishY), splat(0));
  const gain = div(mul(mul(keenest, keenest), dot(x, y, commonX, commonY)), add(splat(Self.speed), speed));
  const lead = mul(splat(STEEPNESS), sub(claims, mul(splat(MOMENTUM_CLAIM), v128.and(gain, opposed))));
  return v128.bitselect(splat(1), clamp(add(splat(0.5), lead), splat(0), splat(1)), f64x2.eq(speed, splat(0)));
}

/** Takes from a sum, which is an x and a y, the first lane of (x, y) and then the second. */
// @inline
function lessBoth(sum: v128, x: v128, y: v128): v128 {
  return sub(sub(sum, lows(x, y)), highs(x, y));
}

// @inline
export function pressNeighbours(): void {
  const pairs = Encounters.pairs;
  const count = Neighbours.closeCount;
  const zero = splat(0);
  const one = splat(1);
  const closingRate = splat(1 / maxOf(CLOSING_TIME, CLOSING_STEPS * Rules.step));
  const partingRate = splat(1 / maxOf(PARTING_TIME, 2 * Rules.step));
  let backs = zero;
  let parts = zero;
  let k = 0;
  let at = 0;
  do {
    // The second lane of the last block may hold one that is not close.
    const close = lanesFrom(k, count);
    const x = pairs.vector(at, TOWARDS_X);
    const y = pairs.vector(at, TOWARDS_Y);
    const gap = pairs.vector(at, GAP);
    const touch = pairs.vector(at, TOUCHING);
    const speed = pairs.vector(at, OTHER_SPEED);
    const wishSpeed = pairs.vector(at, OTHER_WISH_SPEED);
    const stride = mul(add(splat(Self.speed), f64x2.pmax(speed, wishSpeed)), splat(Rules.step));
    const nearness = v128.and(clamp(sub(one, div(gap, add(mul(splat(CLOSE), touch), stride))), zero, one), close);
    const yielding = deference(at);

    const wanted = f64x2.neg(dot(x, y, pairs.vector(at, OTHER_WISH_X), pairs.vector(at, OTHER_WISH_Y)));
    const coming = f64x2.neg(dot(x, y, pairs.vector(at, OTHER_VX), pairs.vector(at, OTHER_VY)));
    const going = f64x2.pmax(zero, dot(x, y, splat(Self.wishX), splat(Self.wishY)));
    const closing = add(going, f64x2.pmax(wanted, mul(splat(PUSH_PASSED_ON), coming)));
    const excess = f64x2.pmax(zero, sub(closing, mul(f64x2.pmax(zero, gap), closingRate)));
    const back = mul(mul(mul(splat(BACKING), nearness), yielding), excess);
    const cramp = f64x2.pmax(zero, sub(one, div(f64x2.pmax(zero, gap), mul(splat(CRAMPED), touch))));
    const waits = v128.and(v128.and(f64x2.gt(going, zero), f64x2.gt(speed, zero)), close);
    const wait = v128.and(mul(mul(splat(WAITING), yielding), cramp), waits);
    backs = lessBoth(backs, dot(back, wait, x, splat(Self.wishX)), dot(back, wait, y, splat(Self.wishY)));

    const room = v128.and(mul(splat(ELBOW_ROOM), touch), f64x2.gt(speed, zero));
    const regard = f64x2.pmin(one, add(one, pairs.vector(at, HEFT)));
    const part = v128.and(mul(mul(regard, f64x2.pmax(zero, sub(room, gap))), partingRate), close);
    parts = lessBoth(parts, mul(part, x), mul(part, y));

    const right = mul(nearness, sub(one, mul(splat(2), yielding)));
    pairs.putVector(at, f64x2.pmax(pairs.vector(at, LICENCE), right), LICENCE);
    pairs.putVector(at, v128.and(nearness, f64x2.gt(wanted, zero)), PRESSING);
    k += 2;
    at += ENCOUNTERS_SIZE;
  } while (k < count);
  Demands.backX = f64x2.extract_lane(backs, 0);
  Demands.backY = f64x2.extract_lane(backs, 1);
  Demands.partX = f64x2.extract_lane(parts, 0);
  Demands.partY = f64x2.extract_lane(parts, 1);
}
