// Giving way, in three layers. From afar, reciprocal avoidance bends the wish round each neighbour. At close quarters,
// where that alone jams, one of each pair has the right of way and the other backs off. And however pressed, neither
// uses more than its share of the gap between them. All of it reads only the state before the step.

import { lengthOf } from "../../geometry/segment.ts";
import { VANISHING } from "../../geometry/tolerances.ts";
import { minOf } from "../../primitives/math.ts";
import { keepPlanes } from "../half-planes.ts";
import { Self, Trial } from "../state.ts";
import { avoid } from "./avoid.ts";
import { Bodies, isFixed, massOf } from "./bodies.ts";
import { listNearCandidates } from "./candidates.ts";
import { detour } from "./detour.ts";
import { EARNEST } from "./etiquette.ts";
import { meetNeighbours } from "./meet.ts";
import { pickNeighbours } from "./neighbours.ts";
import { sortCandidates } from "./notice.ts";
import { confineTrial, measureSqueeze, pushWallPlanes, waitForTheLight } from "./solid.ts";
import { Encounters, Neighbours, Own } from "./state.ts";

/** Bends the wish round the agent's neighbours, to one that takes it into none of them. */
export function giveWay(): void {
  Neighbours.noticedCount = 0;
  Neighbours.closeCount = 0;
  if (Self.speed === 0) {
    // Its record holds the velocity that the game gives it, for its neighbours.
    Self.vx = 0;
    Self.vy = 0;
    Self.wishX = 0;
    Self.wishY = 0;
    return;
  }
  if (!listNearCandidates()) return;
  sortCandidates();
  if (!Bodies.anyHeaviest && Neighbours.closeCount + Neighbours.aheadCount === 0) return;
  Own.wishSpeed = lengthOf(Self.wishX, Self.wishY);
  Own.zeal = minOf(1, Own.wishSpeed / (EARNEST * Self.speed + VANISHING));
  // A detour changes which neighbours are ahead.
  if (Bodies.anyHeaviest && Own.wishSpeed > 0 && detour()) sortCandidates();
  pickNeighbours();
  if (Encounters.count === 0) return;
  Own.mass = massOf(Self.row);
  meetNeighbours();
  measureSqueeze();
  if (isFixed(Self.row)) return;
  pushWallPlanes();
  avoid();
  if (Neighbours.closeCount > 0) {
    waitForTheLight();
    confineTrial();
  }
  keepPlanes(0);
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
}
