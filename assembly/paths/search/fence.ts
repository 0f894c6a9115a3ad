// A search that can reach no target must first go everywhere else. It is quicker to find what shuts it out: a fence, which
// is a ring of walls, discs and the bounds with no room between each and the next, and has the start on its other side.
// A point is inside a ring if a ray from it along +x crosses the ring an odd number of times.

import { Away, distanceFromSegment, rayToSegment } from "../../geometry/segment.ts";
import { SQUEEZE } from "../../geometry/tolerances.ts";
import { innerSide, straddles } from "../../geometry/winding.ts";
import { appendIndex, endOf, FIRST, newList, pop, push, regrown, setEnd } from "../../primitives/list.ts";
import { maxOf, toFloat } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { boundOf } from "../../world/walls/room.ts";
import { nextWall } from "../../world/walls/tree/walk.ts";
import { Avoided, centreX, centreY, circleOfDisc, coreOf, discOfCircle } from "../circles.ts";
import { blocksLeg } from "../clearance.ts";
import { depthFrom } from "../confines.ts";
import { firstDisc, nextDisc } from "../disc-tree.ts";
import { firstWall, setLeg } from "../leg.ts";
import { RAY_SIZE } from "../rays.ts";
import { slackAt, Traveller } from "../traveller.ts";
import { PathSearch } from "./labels.ts";

export const FENCED: i32 = 0;
const UNFENCED: i32 = 1;
export const UNDECIDED: i32 = 2;

/**
 * An obstacle is known by its first circle, and a rail joins two. It is a line of four points: the centre of that
 * circle in the one, where each comes nearest the other, and the centre in the other. Then comes that other's circle.
 */
const RAIL_OBSTACLE: i32 = 8;
/** The rail that led to the first obstacle, or 0. */
const RAIL_BEFORE: i32 = 9;
/** 1 if the rails so far cross the rays from the start and the target an odd number of times. */
const RAIL_PARITY: i32 = 10;
const RAIL_SIZE: i32 = 16;
/** Stands for all that is out of bounds, which a rail reaches by running off along y, past any coordinate. */
const OUTSIDE: i32 = -1;
const FAR: f64 = 1e60;

class Fence {
  static rails: F64 = NO_F64;
  /** The rail that first reached each obstacle. It is never cleared: an entry counts if that rail does reach it. */
  static reached: I32 = NO_I32;
  static reachedOutside: i32 = 0;
  /** The rail past the end of the list closes a fence. */
  static isClosed: bool = false;
  /** The obstacles in the way, by their distance from the target. */
  static blockers: F64 = NO_F64;
  /** The targets that no fence has been found for. */
  static targets: F64 = NO_F64;
  /** The segments of the two obstacles in hand. A disc's has no length. */
  static pair: F64 = NO_F64;
  /** The two places that a fence is sought between. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
  /** How many more obstacles may be looked at. */
  static budget: i32 = 0;
}

export function reserveFence(): void {
  Fence.rails = newList(1024);
  Fence.reached = allocI32(circleOfDisc(Avoided.count));
  Fence.isClosed = false;
  Fence.blockers = newList(64);
  Fence.targets = newList(16);
  Fence.pair = allocF64(8);
}

function holdObstacle(at: i32, obstacle: i32): void {
  const last = discOfCircle(obstacle) < 0 ? obstacle + 1 : obstacle;
  Fence.pair[at] = centreX(obstacle);
  Fence.pair[at + 1] = centreY(obstacle);
  Fence.pair[at + 2] = centreX(last);
  Fence.pair[at + 3] = centreY(last);
}

function parityOfRail(rail: i32, x: f64, y: f64): i32 {
  const rails = Fence.rails;
  let parity = 0;
  for (let at = rail; at < rail + 6; at += 2) {
    if (straddles(rails, at + 1, y)) parity ^= innerSide(rails, at, x, y) ^ (rails[at + 3] > rails[at + 1] ? 0 : 1);
  }
  return parity;
}

function railTo(obstacle: i32): i32 {
  if (obstacle === OUTSIDE) return Fence.reachedOutside;
  const rail = (Fence.reached[obstacle] & -RAIL_SIZE) + FIRST;
  return rail >= FIRST && rail < endOf(Fence.rails) && Fence.rails[rail + RAIL_OBSTACLE] === toFloat(obstacle)
    ? rail
    : 0;
}

/** Makes room for a rail, past the end of the list, and gives its place. */
function draftRail(): i32 {
  if (Fence.rails[0] + toFloat(RAIL_SIZE) > Fence.rails[1]) Fence.rails = regrown(Fence.rails);
  return endOf(Fence.rails);
}

/** Finishes the draft, and keeps it if its obstacle is new. True if it closes a fence instead. */
function finishRail(before: i32, obstacle: i32): bool {
  const rails = Fence.rails;
  const rail = endOf(rails);
  const parity =
    before === 0
      ? 0
      : nearestInt(rails[before + RAIL_PARITY]) ^
        parityOfRail(rail, Fence.x, Fence.y) ^
        parityOfRail(rail, Fence.toX, Fence.toY);
  rails[rail + RAIL_OBSTACLE] = toFloat(obstacle);
  rails[rail + RAIL_BEFORE] = toFloat(before);
  rails[rail + RAIL_PARITY] = toFloat(parity);
  const known = railTo(obstacle);
  if (known !== 0) return rails[known + RAIL_PARITY] !== toFloat(parity);
  if (obstacle === OUTSIDE) Fence.reachedOutside = rail;
  else Fence.reached[obstacle] = rail;
  setEnd(rails, rail + RAIL_SIZE);
  return false;
}

/** A gap that is narrower than this is shut beyond doubt. */
function shutGapAt(x: f64, y: f64): f64 {
  return maxOf(2 * Traveller.radius * (1 - 2 * SQUEEZE), 16 * slackAt(x, y));
}

/** Drafts the rail between the pair that goes by a point, and says whether the gap is shut there. */
function isShutAt(x: f64, y: f64, cores: f64): bool {
  const rail = draftRail();
  let gap = -cores;
  for (let k = 0; k < 2; k++) {
    const distance = distanceFromSegment(Fence.pair, 4 * k, x, y);
    Fence.rails[rail + 6 * k] = Fence.pair[4 * k];
    Fence.rails[rail + 6 * k + 1] = Fence.pair[4 * k + 1];
    Fence.rails[rail + 2 + 2 * k] = x - distance * Away.x;
    Fence.rails[rail + 3 + 2 * k] = y - distance * Away.y;
    gap += distance;
  }
  return gap < shutGapAt(x, y);
}

/** Two segments come nearest at an end of one, or where they cross. */
function closesAtObstacle(before: i32, core: f64, obstacle: i32): bool {
  const pair = Fence.pair;
  const cores = core + coreOf(obstacle);
  holdObstacle(4, obstacle);
  for (let at = 0; at < 8; at += 2) if (isShutAt(pair[at], pair[at + 1], cores)) return finishRail(before, obstacle);
  const dx = pair[2] - pair[0];
  const dy = pair[3] - pair[1];
  const time = rayToSegment(pair, 4, pair[0], pair[1], dx, dy);
  return (
    time > 0 && time < 1 && isShutAt(pair[0] + time * dx, pair[1] + time * dy, cores) && finishRail(before, obstacle)
  );
}

function closesAtBounds(before: i32, core: f64, side: i32): bool {
  const pair = Fence.pair;
  const end = depthFrom(side, pair[0], pair[1]) < depthFrom(side, pair[2], pair[3]) ? 0 : 2;
  if (depthFrom(side, pair[end], pair[end + 1]) - core >= shutGapAt(pair[end], pair[end + 1])) return false;
  const rail = draftRail();
  const rails = Fence.rails;
  for (let k = 0; k < 8; k++) rails[rail + k] = pair[(k < 2 ? 0 : end) + (k & 1)];
  if ((side & 1) === 0) rails[rail + 4] = boundOf(side);
  rails[rail + 6] = rails[rail + 4];
  rails[rail + 7] = side === 1 ? -FAR : FAR;
  return finishRail(before, OUTSIDE);
}

/** Lays rails from the obstacle that one has reached to all that it touches. True if one of them closes a fence. */
function closesBeyond(rail: i32): bool {
  const obstacle = nearestInt(Fence.rails[rail + RAIL_OBSTACLE]);
  if (obstacle === OUTSIDE) return false;
  const core = coreOf(obstacle);
  const reach = core + 2 * Traveller.radius;
  holdObstacle(0, obstacle);
  setLeg(Fence.pair[0], Fence.pair[1], Fence.pair[2], Fence.pair[3]);
  for (let wall = firstWall(reach); wall >= 0; wall = nextWall(), Fence.budget--) {
    if (2 * wall !== obstacle && blocksLeg(wall, reach) && closesAtObstacle(rail, core, 2 * wall)) return true;
  }
  for (let disc = firstDisc(reach); disc >= 0; disc = nextDisc(), Fence.budget--) {
    if (disc !== obstacle && closesAtObstacle(rail, core, disc)) return true;
  }
  for (let side = 0; side < 4; side++) if (closesAtBounds(rail, core, side)) return true;
  return false;
}

function addBlocker(obstacle: i32): void {
  holdObstacle(0, obstacle);
  Fence.blockers = push(Fence.blockers, distanceFromSegment(Fence.pair, 0, Fence.toX, Fence.toY), obstacle);
}

/** A fence crosses the straight line to the target, so it is sought outwards from each obstacle on that. */
function findFence(): i32 {
  setEnd(Fence.rails, FIRST);
  setEnd(Fence.blockers, FIRST);
  setLeg(Fence.x, Fence.y, Fence.toX, Fence.toY);
  for (let wall = firstWall(Traveller.radius); wall >= 0; wall = nextWall()) {
    if (blocksLeg(wall, Traveller.radius)) addBlocker(2 * wall);
  }
  for (let disc = firstDisc(0); disc >= 0; disc = nextDisc()) addBlocker(disc);
  while (endOf(Fence.blockers) > FIRST) {
    const blocker = pop(Fence.blockers);
    if (railTo(blocker) !== 0) continue;
    let rail = draftRail();
    finishRail(0, blocker);
    Fence.reachedOutside = 0;
    for (; rail < endOf(Fence.rails); rail += RAIL_SIZE) {
      if (Fence.budget < 0) return UNDECIDED;
      if (closesBeyond(rail)) return FENCED;
    }
  }
  return UNFENCED;
}

/** For the fence that was just found: the draft, and the two chains of rails that it joins. */
function sideOfFence(x: f64, y: f64): i32 {
  const rails = Fence.rails;
  let parity = 0;
  for (let chain = 0; chain < 2; chain++) {
    let rail = chain === 0 ? endOf(rails) : railTo(nearestInt(rails[endOf(rails) + RAIL_OBSTACLE]));
    for (; rails[rail + RAIL_BEFORE] !== 0; rail = nearestInt(rails[rail + RAIL_BEFORE])) {
      parity ^= parityOfRail(rail, x, y);
    }
  }
  return parity;
}

function dropFencedTargets(): void {
  const targets = Fence.targets;
  const side = sideOfFence(Fence.x, Fence.y);
  let kept = FIRST;
  for (let k = FIRST; k < endOf(targets); k++) {
    const at = nearestInt(targets[k]);
    if (sideOfFence(PathSearch.targets[at], PathSearch.targets[at + 1]) === side) targets[kept++] = targets[k];
  }
  setEnd(targets, kept);
}

/** Whether fences part every start from every target, all of which are points. It looks at about `budget` obstacles. */
export function seekFences(budget: i32): i32 {
  Fence.budget = budget;
  for (let start = FIRST; start < endOf(PathSearch.starts); start += RAY_SIZE) {
    Fence.x = PathSearch.starts[start];
    Fence.y = PathSearch.starts[start + 1];
    setEnd(Fence.targets, FIRST);
    for (let at = FIRST; at < endOf(PathSearch.targets); at += RAY_SIZE) Fence.targets = appendIndex(Fence.targets, at);
    while (endOf(Fence.targets) > FIRST) {
      const target = nearestInt(Fence.targets[FIRST]);
      Fence.toX = PathSearch.targets[target];
      Fence.toY = PathSearch.targets[target + 1];
      const verdict = findFence();
      Fence.isClosed = verdict === FENCED;
      if (verdict !== FENCED) return verdict;
      dropFencedTargets();
    }
  }
  return FENCED;
}

/** Whether the last search for a fence found one that parts a free place from every start. */
export function isFencedOff(x: f64, y: f64): bool {
  if (!Fence.isClosed) return false;
  const starts = PathSearch.starts;
  const side = sideOfFence(x, y);
  for (let at = FIRST; at < endOf(starts); at += RAY_SIZE)
    if (sideOfFence(starts[at], starts[at + 1]) === side) return false;
  return true;
}
