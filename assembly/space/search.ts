// The search for a sphere's plan, which aims for one velocity and perhaps later for the wish or for rest. Aims are tried in
// the order of |v - wish|² + |v - present|², and the first plan that is safe with the margin ends the search.
import { LATEST_SWITCH, SWITCHES, steadinessOf } from "../geometry/motion.ts";
import { squareOf } from "../geometry/sphere.ts";
import { endTime, flyOut, LEG_SIZE, LEG_VELOCITY, Track } from "./flight.ts";
import { AIM, Airspace, BEST_AIM, copyVector, Flyer, MOVE, PRESENT, REST, sphereAt, VELOCITY, WISH } from "./state.ts";
import { ALL_WAYS, bestWay, COARSE_WAYS, rankWays, Ways } from "./ways.ts";

/** A threat lingers if it is slower than this share of the agent's top speed. */
const SLUGGISH: f64 = 0.1;
/** A way round one needs this cosine to the wish, or an agent whose goal is inside it would circle for ever. */
const FORWARDS: f64 = 0.15;

/** The best plan so far. Its first aim and its first step are among the `Flyer`'s vectors. */
export class BestFlight {
  /** Unless this is 0, after so many steps it aims for the vector at `sequel`. */
  static steps: f64 = NaN;
  static sequel: i32 = 0;
  static duration: f64 = NaN;
  static survival: f64 = NaN;
  static culprit: i32 = 0;
}

function adopt(steps: f64, sequel: i32): void {
  copyVector(AIM, BEST_AIM);
  for (let axis = 0; axis < 3; axis++) Flyer.vectors[MOVE + axis] = Track.legs[LEG_SIZE + LEG_VELOCITY + axis];
  BestFlight.steps = steps;
  BestFlight.sequel = sequel;
  BestFlight.duration = endTime(LEG_SIZE);
  BestFlight.survival = Track.contact;
  BestFlight.culprit = Track.culprit;
}

/** Rolls a plan out, and keeps it if it is the best so far. True if it is safe with the margin. */
function tryPlan(steps: f64, aim: i32): bool {
  flyOut(steps, aim, false);
  if (Track.contact > BestFlight.survival || Track.graze === Infinity) adopt(steps, aim);
  return Track.graze === Infinity;
}

/** Tries holding the `AIM`, and then changing it. The latest change comes first, so each plan starts from the legs of the last. */
function tryAim(isWish: bool): bool {
  if (tryPlan(0, AIM)) return true;
  let before = (Track.contact < Infinity ? Track.contact : Track.graze) / Airspace.step;
  let share = LATEST_SWITCH;
  for (let k = 0; k < SWITCHES; k++, share /= 2) {
    const steps = Math.ceil(share * Airspace.steps);
    if (steps >= before) continue;
    before = steps;
    if ((!Flyer.weightless && !isWish && tryPlan(steps, WISH)) || tryPlan(steps, REST)) return true;
  }
  return false;
}

function tryVector(vector: i32): bool {
  copyVector(vector, AIM);
  return tryAim(vector === WISH);
}

/** Aims along the best of the ranked ways that is left, at `speed`, and gives how far that way leads. */
function aimNext(first: i32, last: i32, speed: f64): f64 {
  const way = bestWay(first, last);
  const lead = Ways.leads[way];
  Ways.leads[way] = -Infinity;
  for (let axis = 0; axis < 3; axis++) Flyer.vectors[AIM + axis] = speed * Ways.units[3 * way + axis];
  return lead;
}

/** Tries some ways at top speed; and among the coarse, where they cost no more, the wish and rest. */
function tryWays(first: i32, last: i32): bool {
  const vectors = Flyer.vectors;
  const steadiness = steadinessOf(Flyer.push, Flyer.maxSpeed);
  for (let axis = 0; axis < 3; axis++) {
    vectors[AIM + axis] = (2 - steadiness) * vectors[WISH + axis] + steadiness * vectors[PRESENT + axis];
  }
  rankWays(first, last, vectors[AIM], vectors[AIM + 1], vectors[AIM + 2]);
  let slowDue = first === 0;
  for (let k = first; k < last; k++) {
    if (slowDue && Ways.leads[bestWay(first, last)] <= Flyer.maxSpeed) {
      slowDue = false;
      if (tryVector(WISH) || tryVector(REST)) return true;
    }
    aimNext(first, last, Flyer.maxSpeed);
    if (tryAim(false)) return true;
  }
  return false;
}

/** Stopping short of a threat that will not pass is safe, but gets nowhere. This looks for a way on at the wish's pace. */
function tryDetours(): bool {
  const near = Flyer.near;
  const vectors = Flyer.vectors;
  const at = sphereAt(BestFlight.culprit) + VELOCITY;
  if (Math.sqrt(squareOf(near[at], near[at + 2], near[at + 4])) >= SLUGGISH * Flyer.maxSpeed) return false;
  const pace = Math.sqrt(squareOf(vectors[WISH], vectors[WISH + 1], vectors[WISH + 2]));
  rankWays(0, ALL_WAYS, vectors[WISH], vectors[WISH + 1], vectors[WISH + 2]);
  while (aimNext(0, ALL_WAYS, pace) > FORWARDS * pace) if (tryPlan(0, AIM)) return true;
  return false;
}

/** Seeing a dash through is steadier than starting another. */
function tryKeepingOn(): bool {
  const vectors = Flyer.vectors;
  const speed2 = squareOf(vectors[PRESENT], vectors[PRESENT + 1], vectors[PRESENT + 2]);
  const top2 = Flyer.maxSpeed * Flyer.maxSpeed;
  let along: f64 = 0;
  for (let axis = 0; axis < 3; axis++) along += vectors[PRESENT + axis] * vectors[WISH + axis];
  return Flyer.weightless && along > 0 && speed2 > 0.98 * top2 && speed2 <= top2 && tryVector(PRESENT);
}

/** Finds the `BestFlight`: one that is safe with the margin, else one that is safe, else the one that lasts longest. */
export function searchFlights(): void {
  BestFlight.survival = -1;
  copyVector(WISH, AIM);
  if (tryPlan(0, AIM) || BestFlight.survival === 0 || Flyer.fastest === 0) return;
  if (BestFlight.survival < Infinity && tryDetours()) return;
  if (tryKeepingOn() || tryWays(0, COARSE_WAYS) || BestFlight.survival === Infinity) return;
  tryWays(COARSE_WAYS, ALL_WAYS);
}

/** Rolls the whole of the best plan out again, and judges it anew. */
export function replayFlight(): void {
  flyOut(0, BEST_AIM, true);
  if (BestFlight.steps > 0) flyOut(BestFlight.steps, BestFlight.sequel, true);
  BestFlight.survival = Track.contact;
}
