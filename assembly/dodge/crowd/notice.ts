// Which agents the agent in hand notices, and which of those matter.

import { maxOf, minOf } from "../../primitives/math.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Candidates } from "./candidates.ts";
import { BERTH, CLOSE, COURSE_TIME } from "./etiquette.ts";
import { Neighbours } from "./state.ts";

/**
 * Lists as noticed the near candidates whose halos overlap the agent's; and of those, the close and those that are ahead.
 * Its course lies between its velocity and its wish.
 */
export function sortCandidates(): void {
  const agents = Seekers.records;
  const courseX = (Self.vx + Self.wishX) * 0.5;
  const courseY = (Self.vy + Self.wishY) * 0.5;
  let noticedCount = 0;
  let closeCount = 0;
  let aheadCount = 0;
  let furthest: f64 = 0;
  for (let k = 0; k < Candidates.nearCount; k++) {
    const row = Candidates.near[k];
    const at = SEEKER_SIZE * row;
    const x = agents[at + X] - Self.x;
    const y = agents[at + Y] - Self.y;
    const reach = Seekers.halos[row] + Seekers.halos[Self.row];
    if (x * x + y * y >= reach * reach) continue;
    Neighbours.noticed[noticedCount++] = row;
    const touch = agents[at + RADIUS] + Self.radius;
    const speed = agents[at + SPEED] > 0 ? agents[at + SPEED] : Math.abs(agents[at + VX]) + Math.abs(agents[at + VY]);
    const close = touch * (1 + CLOSE) + (speed + Self.speed) * Rules.step;
    const vx = courseX - agents[at + VX];
    const vy = courseY - agents[at + VY];
    const time = minOf(maxOf(0, (x * vx + y * vy) / (vx * vx + vy * vy)), COURSE_TIME);
    const missX = x - vx * time;
    const missY = y - vy * time;
    const berth = touch * (1 + BERTH);
    // Points never touch.
    if (touch === 0) continue;
    if (x * x + y * y < close * close) Neighbours.close[closeCount++] = row;
    else if (missX * missX + missY * missY < berth * berth) Neighbours.ahead[aheadCount++] = row;
    else continue;
    furthest = maxOf(furthest, maxOf(Math.abs(x), Math.abs(y)));
  }
  Neighbours.noticedCount = noticedCount;
  Neighbours.closeCount = closeCount;
  Neighbours.aheadCount = aheadCount;
  Neighbours.furthest = furthest;
}
