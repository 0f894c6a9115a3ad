// A shot that accelerates, between two bounces. The leg cannot touch it before it crosses the tangent at its nearest
// point, which is a quadratic; stepping from one such crossing to the next never passes a contact, and closes in fast.

import { timeToClose } from "../../geometry/shapes.ts";
import { BLUR } from "../../geometry/tolerances.ts";
import { advanceTo, leastWait, NEAR_ENOUGH, Passage, passageReach, Rim, setRim, shapeField } from "./passage.ts";
import { AX, AY } from "./shapes.ts";

// @inline
export function faceArc(): void {
  const fall = 0.5 * Passage.age * Passage.age;
  setRim(Passage.x - shapeField(AX) * fall, Passage.y - shapeField(AY) * fall, passageReach());
}

export function arcContact(): f64 {
  const ax = shapeField(AX);
  const ay = shapeField(AY);
  while (true) {
    faceArc();
    const time = Passage.time;
    if (Rim.gap <= NEAR_ENOUGH * passageReach() + BLUR * (Math.abs(Passage.x) + Math.abs(Passage.y))) return time;
    const swerve = Rim.x * ax + Rim.y * ay;
    const wait = timeToClose(Rim.gap, swerve * Passage.age - (Rim.x * Passage.vx + Rim.y * Passage.vy), swerve);
    if (!(time + wait <= Passage.to)) return Infinity;
    if (wait <= leastWait()) return time;
    advanceTo(time + wait);
  }
}
