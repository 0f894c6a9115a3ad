// A plan against the neighbours, which are taken to keep their velocities. Giving way bends the wish as if the body had
// no weight; this finds where its weight, or a dash, would carry it into one all the same.
import { firstContact } from "../../geometry/contact.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { minInt, minOf } from "../../primitives/math.ts";
import { HazardLeg } from "../../world/hazards/leg.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { timeToWall } from "../../world/walls/query.ts";
import { Neighbours } from "../crowd/state.ts";
import { Self } from "../state.ts";
import { endTime, LEG_SIZE, Legs, setChord } from "./legs.ts";

/** So many legs are tested as one. */
const CHORD: i32 = 4;
/** One that is too close already may come this much closer, as a share of the distance, so that it can slide past. */
const SLIDING: f64 = 0.995;

/**
 * When, up to `until`, the plan first takes the body to within `share` of touching distance of a neighbour; or Infinity.
 * Only moving towards the other counts, so standing never does.
 */
export function findBump(share: f64, until: f64): f64 {
  const agents = Seekers.records;
  let first: f64 = Infinity;
  for (let from = 0; from < Legs.last && endTime(from) < until && first === Infinity; from += LEG_SIZE * CHORD) {
    setChord(from, minInt(from + LEG_SIZE * CHORD, Legs.last));
    const span = minOf(HazardLeg.to, until) - HazardLeg.from;
    for (let k = 0; k < Neighbours.noticedCount; k++) {
      const at = SEEKER_SIZE * Neighbours.noticed[k];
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
      if (timeToWall(Self.x, Self.y, nowX, nowY, 1, 0, STOPS_AGENTS) < Infinity) continue;
      first = minOf(first, HazardLeg.from + time);
    }
  }
  return first;
}
