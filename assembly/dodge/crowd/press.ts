// Close quarters, where avoiding each other only jams. One of each pair has the right of way, and the other backs off.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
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
import {
  clearBacking,
  Demands,
  Encounters,
  encounterAt,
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

/** How much of the yielding falls to the agent, from 0 to 1. The other finds the rest for itself. */
// @inline
function deference(at: i32): f64 {
  const pairs = Encounters.pairs;
  const x = pairs[at + TOWARDS_X];
  const y = pairs[at + TOWARDS_Y];
  const wishX = pairs[at + OTHER_WISH_X];
  const wishY = pairs[at + OTHER_WISH_Y];
  const heft = pairs[at + HEFT];
  const zeal = pairs[at + OTHER_ZEAL];
  // The one in front has the better claim, and so clears the way.
  const own = (Self.wishX * (FAVOURED_X - x) + Self.wishY * (FAVOURED_Y - y)) / (Own.wishSpeed + VANISHING);
  const other = (wishX * (FAVOURED_X + x) + wishY * (FAVOURED_Y + y)) / (pairs[at + OTHER_WISH_SPEED] + VANISHING);
  const stake = MASS_CLAIM / (OVERWHELMING - Math.abs(heft)) + IDLE_MASS_CLAIM * (1 - minOf(Own.zeal, zeal));
  const claims = zeal * (WALKING_CLAIM + other) - Own.zeal * (WALKING_CLAIM + own) + stake * heft;
  // Of two that want opposite ways, the one that is gaining ground goes on, or they would seesaw.
  const advance = x * (Self.vx + pairs[at + OTHER_VX]) + y * (Self.vy + pairs[at + OTHER_VY]);
  const keenest = maxOf(Own.zeal, zeal);
  const opposed = Self.wishX * wishX + Self.wishY * wishY < 0;
  const gain: f64 = opposed ? (keenest * keenest * advance) / (Self.speed + pairs[at + OTHER_SPEED]) : 0;
  return pairs[at + OTHER_SPEED] === 0 ? 1 : minOf(maxOf(0, 0.5 + STEEPNESS * (claims - MOMENTUM_CLAIM * gain)), 1);
}

/** Sums up the `Demands` of the close neighbours, and sets their `LICENCE` and `PRESSING`. */
export function pressNeighbours(): void {
  const pairs = Encounters.pairs;
  const closingRate = 1 / maxOf(CLOSING_TIME, CLOSING_STEPS * Rules.step);
  const partingRate = 1 / maxOf(PARTING_TIME, 2 * Rules.step);
  clearBacking();
  for (let k = 0; k < Neighbours.closeCount; k++) {
    const at = encounterAt(k);
    const x = pairs[at + TOWARDS_X];
    const y = pairs[at + TOWARDS_Y];
    const gap = pairs[at + GAP];
    const speed = pairs[at + OTHER_SPEED];
    const wishSpeed = pairs[at + OTHER_WISH_SPEED];
    const quarters = CLOSE * pairs[at + TOUCHING] + (Self.speed + maxOf(speed, wishSpeed)) * Rules.step;
    const nearness = minOf(maxOf(0, 1 - gap / quarters), 1);
    const yielding = deference(at);

    // It takes up the closing that the gap cannot. Wishes count, since one that is blocked has no velocity.
    const wanted = -(x * pairs[at + OTHER_WISH_X] + y * pairs[at + OTHER_WISH_Y]);
    const coming = -(x * pairs[at + OTHER_VX] + y * pairs[at + OTHER_VY]);
    const going = maxOf(0, x * Self.wishX + y * Self.wishY);
    const closing = going + maxOf(wanted, PUSH_PASSED_ON * coming);
    const back = BACKING * nearness * yielding * maxOf(0, closing - maxOf(0, gap) * closingRate);
    // It also waits its turn. Between two abreast its backing cancels out, and they would arch over a doorway.
    const cramp = maxOf(0, 1 - maxOf(0, gap) / (CRAMPED * pairs[at + TOUCHING]));
    const wait: f64 = going > 0 && speed > 0 ? WAITING * yielding * cramp : 0;
    Demands.backX -= back * x + wait * Self.wishX;
    Demands.backY -= back * y + wait * Self.wishY;

    const room: f64 = speed > 0 ? ELBOW_ROOM * pairs[at + TOUCHING] : 0;
    const part = minOf(1, 1 + pairs[at + HEFT]) * maxOf(0, room - gap) * partingRate;
    Demands.partX -= part * x;
    Demands.partY -= part * y;

    // The one with the right of way presses on. If both held back, neither would pass.
    pairs[at + LICENCE] = maxOf(pairs[at + LICENCE], nearness * (1 - 2 * yielding));
    pairs[at + PRESSING] = wanted > 0 ? nearness : 0;
  }
}
