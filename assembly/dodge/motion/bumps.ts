// A plan against the neighbours, which are taken to keep their velocities. Giving way bends the wish as if the body had
// no weight; this finds where its weight, or a dash, would carry it into one all the same.
import { firstContact } from "../../geometry/contact.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minInt, minOf } from "../../primitives/math.ts";
import { HazardLeg } from "../../world/hazards/leg.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { isBehindWall } from "../crowd/screens.ts";
import { Neighbours } from "../crowd/state.ts";
import { Self } from "../state.ts";
import { endTime, LEG_SIZE, Legs, sagOf, setChord } from "./legs.ts";

/** So many legs are tested as one. */
const CHORD: i32 = 4;
/** One that is too close already may come this much closer, as a share of the distance, so that it can slide past. */
const SLIDING: f64 = 0.995;

/** Lists in `Neighbours.spare` those that the whole plan may come so near. Returns how many. */
function listInReach(share: f64, until: f64): i32 {
  const agents = Seekers.records;
  setChord(0, Legs.last);
  const span = minOf(HazardLeg.to, until);
  const sag = sagOf(0, Legs.last) + BLUR * (Math.abs(Self.x) + Math.abs(Self.y));
  let count = 0;
  for (let k = 0; k < Neighbours.noticedCount; k++) {
    const at = SEEKER_SIZE * Neighbours.noticed[k];
    const x = agents[at + X] - Self.x;
    const y = agents[at + Y] - Self.y;
    const vx = HazardLeg.vx - agents[at + VX];
    const vy = HazardLeg.vy - agents[at + VY];
    const time = minOf(maxOf(0, (x * vx + y * vy) / (vx * vx + vy * vy)), span);
    const reach = (share * (Self.radius + agents[at + RADIUS]) + sag) * (1 + SLACK);
    Neighbours.spare[count] = Neighbours.noticed[k];
    count += countIf((x - vx * time) * (x - vx * time) + (y - vy * time) * (y - vy * time) <= reach * reach);
  }
  return count;
}

/**
 * When, up to `until`, the plan first takes the body to within `share` of touching distance of a neighbour; or Infinity.
 * Only moving towards the other counts, so standing never does.
 */
export function findBump(share: f64, until: f64): f64 {
  const agents = Seekers.records;
  const count = Neighbours.noticedCount > 0 ? listInReach(share, until) : 0;
  let first: f64 = Infinity;
  for (
    let from = 0;
    count > 0 && from < Legs.last && endTime(from) < until && first === Infinity;
    from += LEG_SIZE * CHORD
  ) {
    setChord(from, minInt(from + LEG_SIZE * CHORD, Legs.last));
    const span = minOf(HazardLeg.to, until) - HazardLeg.from;
    for (let k = 0; k < count; k++) {
      const at = SEEKER_SIZE * Neighbours.spare[k];
      const nowX = agents[at + X] - Self.x;
      const nowY = agents[at + Y] - Self.y;
      const x = agents[at + X] + agents[at + VX] * HazardLeg.from - HazardLeg.x;
      const y = agents[at + Y] + agents[at + VY] * HazardLeg.from - HazardLeg.y;
      const vx = agents[at + VX] - HazardLeg.vx;
      const vy = agents[at + VY] - HazardLeg.vy;
      const reach = minOf(share * (Self.radius + agents[at + RADIUS]), SLIDING * lengthOf(nowX, nowY));
      const time = firstContact(x, y, vx, vy, reach, 0, span);
      if (time === Infinity || reach === 0) continue;
      if ((x + vx * time) * HazardLeg.vx + (y + vy * time) * HazardLeg.vy <= 0) continue;
      if (!isBehindWall(nowX, nowY)) first = minOf(first, HazardLeg.from + time);
    }
  }
  return first;
}
