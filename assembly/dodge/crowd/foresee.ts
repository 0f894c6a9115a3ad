// Optimal reciprocal collision avoidance (ORCA), after van den Berg, Guy, Lin and Manocha. The relative velocities that
// bring two together within the foresight are a cone with a round cap. The agent is asked for its share of the least
// change that leaves it.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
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
import {
  BOUND,
  Demands,
  Encounters,
  encounterAt,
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

/** Sets the penalty of each encounter, and the `Demands` that come of them. */
export function foreseeCollisions(): void {
  const pairs = Encounters.pairs;
  Demands.crossed = 0;
  Demands.shoved = 0;
  for (let k = 0; k < Encounters.count; k++) {
    const at = encounterAt(k);
    const x = pairs[at + TOWARDS_X];
    const y = pairs[at + TOWARDS_Y];
    const heft = pairs[at + HEFT];
    const zeal = pairs[at + OTHER_ZEAL];
    const speed = pairs[at + OTHER_SPEED];
    const lackX = pairs[at + OTHER_WISH_X] - pairs[at + OTHER_VX];
    const lackY = pairs[at + OTHER_WISH_Y] - pairs[at + OTHER_VY];
    // A heavier one will get its way, so it is expected to move as it wishes. Running ahead of it would not help.
    const sway = maxOf(0, heft);
    const vx = Self.vx - (pairs[at + OTHER_VX] + sway * lackX);
    const vy = Self.vy - (pairs[at + OTHER_VY] + sway * lackY);
    const leastZeal = minOf(Own.zeal, zeal);
    const haste = (IDLE_HASTE + (EAGER_HASTE - IDLE_HASTE) * leastZeal * leastZeal) * (1 - SIDESTEP * sway * zeal);
    const distance = pairs[at + TOUCHING] + pairs[at + GAP];
    const sin = minOf(1, pairs[at + TOUCHING] / distance);
    const cap = distance * haste;
    const offX = vx - x * cap;
    const offY = vy - y * cap;
    const off = Math.sqrt(offX * offX + offY * offY);
    const onCap = -(offX * x + offY * y) > sin * off + VANISHING;
    // Exactly head-on takes the clockwise edge, for both.
    const cos = Math.sqrt(1 - sin * sin) * (x * vy - y * vx > 0 ? 1.0 : -1.0);
    const normalX = onCap ? offX * (1 / off) : -(y * cos + x * sin);
    const normalY = onCap ? offY * (1 / off) : x * cos - y * sin;
    const change = onCap ? sin * cap - off : -(normalX * vx + normalY * vy);

    // The faster and the lighter does more.
    const agility = (1 + heft) * Self.speed;
    const present = normalX * Self.vx + normalY * Self.vy;
    const wished = normalX * Self.wishX + normalY * Self.wishY;
    const asked = present + (change * agility) / (agility + (1 - heft) * speed);
    const retreat = (RETREAT + sway * sway) * Self.speed;
    const trust = FOLLOW * maxOf(0, minOf(-(normalX * lackX + normalY * lackY), present - wished));
    const bound = (wished < 0 ? minOf(asked, retreat) - trust : asked) - 2 * Self.speed * pairs[at + LICENCE];
    const regard = minOf(1, 1 + heft);
    // One that stands fixed is left to the detour.
    const post = speed === 0 && zeal === 0;
    pairs[at + NORMAL_X] = normalX;
    pairs[at + NORMAL_Y] = normalY;
    pairs[at + BOUND] = bound;
    pairs[at + WEIGHT] = post ? 0 : (leastZeal < IDLE_ZEAL && speed > 0 ? LOOSE : FIRM) * regard * regard;

    const wishSpeed = pairs[at + OTHER_WISH_SPEED];
    const along = Self.wishX * pairs[at + OTHER_WISH_X] + Self.wishY * pairs[at + OTHER_WISH_Y];
    const sameWay = along > SAME_WAY * Own.wishSpeed * maxOf(wishSpeed, PLODDING * Own.wishSpeed);
    // A leader that is being driven back is not worth following, so a whole jam shears and not just its front.
    const fellow = sameWay && Self.wishX * pairs[at + OTHER_VX] + Self.wishY * pairs[at + OTHER_VY] >= 0;
    const hinders = !post && (pairs[at + PRESSING] > 0 || wished < bound);
    if (hinders && !fellow) Demands.crossed = maxOf(Demands.crossed, minOf(1, ROUND_LIGHT * regard * regard));
    Demands.shoved = maxOf(Demands.shoved, pairs[at + PRESSING] * heft * zeal);
  }
}
