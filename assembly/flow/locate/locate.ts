// Finds the beacon that each of many points makes for. The points' bins are halved again and again, and each half keeps
// only the beacons that may serve its box. That merely spares work: a point's answer does not depend on the others.
import { BLUR } from "../../geometry/tolerances.ts";
import { endOf, FIRST, setEnd } from "../../primitives/list.ts";
import { toFloat } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, mark, NO_F64, NO_I32, release } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { NO_BEACON } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import { STAND_OFF } from "../chart/stations.ts";
import { Bins, binPoints, binWidth, enclose, FIRST_POINT, NO_POINT, partBins, reserveBins } from "./bins.ts";
import { Cluster, reserveCluster } from "./cluster.ts";
import { BEACON, FIX_SIZE, REMAINING, ROOM, SHIFT, STAND_X, STAND_Y } from "./fix.ts";
import * as t from "./index-tree.ts";
import { IndexTree } from "./index-tree.ts";
import { Region, reserveSifting, serveCluster, sift, useRegion } from "./sift.ts";
import { findStand, isFree, leaveCrevice, measureRoom, reserveSurroundings, Stand } from "./stand.ts";

/** What the points are. Those of agents and places are moved to their stands, and only agents' grow the index. */
export const SAMPLES: i32 = 0;
export const PLACES: i32 = 1;
export const AGENTS: i32 = 2;

/** A list this short is not worth sifting again. */
const FEW_BEACONS: i32 = 8;
/** Beyond every point. */
const ENDLESS: f64 = 1e60;

class Locator {
  static fixes: F64 = NO_F64;
  static kind: i32 = 0;
  /** The number of each point of the cluster. */
  static members: I32 = NO_I32;
  /** On the first pass, points without room are put off, and a second takes their stands. */
  static isFirstPass: bool = false;
  static putOff: I32 = NO_I32;
  static putOffCount: i32 = 0;
}

function putOff(point: i32, hasRoom: bool): void {
  const fixes = Locator.fixes;
  const fix = FIX_SIZE * point;
  fixes[fix + REMAINING] = Infinity;
  fixes[fix + BEACON] = toFloat(NO_BEACON);
  if (Locator.kind === SAMPLES) return;
  const x = fixes[fix + STAND_X];
  const y = fixes[fix + STAND_Y];
  fixes[fix + SHIFT] = hasRoom ? leaveCrevice(x, y) : findStand(x, y);
  if (fixes[fix + SHIFT] === Infinity) return;
  fixes[fix + STAND_X] = Stand.x;
  fixes[fix + STAND_Y] = Stand.y;
  Locator.putOff[Locator.putOffCount++] = point;
}

/** Makes a bin's points the cluster, and returns how many they are. */
function loadCluster(bin: i32): i32 {
  const fixes = Locator.fixes;
  const xs = Cluster.x;
  const ys = Cluster.y;
  let count = 0;
  for (let point = nearestInt(Bins.list[bin + FIRST_POINT]); point !== NO_POINT; point = Bins.next[point]) {
    xs[count] = fixes[FIX_SIZE * point + STAND_X];
    ys[count] = fixes[FIX_SIZE * point + STAND_Y];
    Locator.members[count++] = point;
  }
  xs[count] = xs[0];
  ys[count] = ys[0];
  Cluster.walk.fill(Infinity, 0, count + 1);
  Cluster.beacon.fill(toFloat(NO_BEACON), 0, count + 1);
  return count;
}

/** Writes the cluster's answers to their fixes. */
function storeCluster(count: i32): void {
  const fixes = Locator.fixes;
  if (Locator.isFirstPass) measureRoom(count, Region.minX, Region.minY, Region.maxX, Region.maxY);
  for (let k = 0; k < count; k++) {
    const fix = FIX_SIZE * Locator.members[k];
    fixes[fix + BEACON] = Cluster.beacon[k];
    if (!Locator.isFirstPass) {
      fixes[fix + REMAINING] = Cluster.walk[k] + fixes[fix + SHIFT];
      continue;
    }
    fixes[fix + REMAINING] = Cluster.walk[k];
    fixes[fix + SHIFT] = 0;
    fixes[fix + ROOM] = Math.sqrt(Cluster.room2[k]);
    const hasRoom = isFree(Cluster.x[k], Cluster.y[k], fixes[fix + ROOM]);
    const isLost = Cluster.walk[k] === Infinity && fixes[fix + ROOM] < STAND_OFF * Gauge.radius;
    if (!hasRoom || isLost) putOff(Locator.members[k], hasRoom);
  }
}

/** Serves some bins from `count` beacons, listed from `at`. Sifting pays once a box has been halved both ways, so it `sifts` at every other level. */
function descend(from: i32, to: i32, beacons: F64, at: i32, count: i32, sifts: bool): void {
  enclose(from, to);
  if (to - from === 1) {
    const points = loadCluster(Bins.all[from]);
    serveCluster(beacons, at, count, points);
    storeCluster(points);
    return;
  }
  const top = mark();
  if (sifts && count > FEW_BEACONS) {
    const kept = allocF64(count);
    count = sift(beacons, at, count, kept, 0);
    beacons = kept;
    at = 0;
  }
  const isWide = Region.maxX - Region.minX > Region.maxY - Region.minY;
  let middle = partBins(
    from,
    to,
    isWide ? 0 : 1,
    0.5 * (isWide ? Region.minX + Region.maxX : Region.minY + Region.maxY),
  );
  if (middle === from || middle === to) middle = (from + to) >> 1;
  descend(from, middle, beacons, at, count, !sifts);
  descend(middle, to, beacons, at, count, !sifts);
  release(top);
}

/** Makes the region a square of the index, by its centre and half its side. */
function useSquare(x: f64, y: f64, half: f64): void {
  const root = IndexTree.squares;
  const reach = half + BLUR * (Math.abs(x) + Math.abs(y) + half);
  const rim = root[t.ROOT_HALF] - 1.5 * half;
  const minX = root[t.ROOT_X] - x > rim ? -ENDLESS : x - reach;
  const minY = root[t.ROOT_Y] - y > rim ? -ENDLESS : y - reach;
  useRegion(minX, minY, x - root[t.ROOT_X] > rim ? ENDLESS : x + reach, y - root[t.ROOT_Y] > rim ? ENDLESS : y + reach);
}

/** Adds a shoot for the region, from its parent's beacons, and returns where; 0 if there is no room. */
function addShoot(link: i32, beacons: F64, at: i32, count: i32): i32 {
  const shoots = IndexTree.shoots;
  const shoot = endOf(shoots);
  const grows = Locator.kind === AGENTS && Locator.isFirstPass;
  if (!grows || toFloat(shoot + t.SQUARE_BEACONS + count) > shoots[1]) return 0;
  const kept = sift(beacons, at, count, shoots, shoot + t.SQUARE_BEACONS);
  shoots.fill(0, shoot, shoot + t.SQUARE_BEACONS);
  shoots[shoot + t.SQUARE_LINK] = toFloat(link);
  shoots[shoot + t.SQUARE_COUNT] = toFloat(kept);
  setEnd(shoots, shoot + t.SQUARE_BEACONS + kept);
  return shoot;
}

/** Takes some bins down the index from a square, as far as it goes or grows. Shoots are numbered on from its end. */
function followIndex(from: i32, to: i32, square: i32, x: f64, y: f64, half: f64): void {
  const firstShoot = endOf(IndexTree.squares);
  const squares = square < firstShoot ? IndexTree.squares : IndexTree.shoots;
  const at = square < firstShoot ? square : square - firstShoot + FIRST;
  const count = nearestInt(squares[at + t.SQUARE_COUNT]);
  if (count <= FEW_BEACONS || half < binWidth()) {
    descend(from, to, squares, at + t.SQUARE_BEACONS, count, false);
    return;
  }
  const upper = partBins(from, to, 1, y);
  for (let quarter = 0; quarter < 4; quarter++) {
    const last = quarter < 2 ? upper : to;
    const end = (quarter & 1) === 0 ? partBins(from, last, 0, x) : last;
    if (end === from) continue;
    const centreX = x + half * (toFloat(quarter & 1) - 0.5);
    const centreY = y + half * (toFloat(quarter >> 1) - 0.5);
    let child = nearestInt(squares[at + t.SQUARE_QUARTERS + quarter]);
    if (child === 0) {
      useSquare(centreX, centreY, 0.5 * half);
      const shoot = addShoot(square + t.SQUARE_QUARTERS + quarter, squares, at + t.SQUARE_BEACONS, count);
      if (shoot !== 0) child = shoot - FIRST + firstShoot;
    }
    if (child === 0) descend(from, end, squares, at + t.SQUARE_BEACONS, count, true);
    else followIndex(from, end, child, centreX, centreY, 0.5 * half);
    from = end;
  }
}

/** Locates the first `count` points of `putOff`, which it empties. */
function runPass(count: i32, isFirst: bool): void {
  if (count === 0) return;
  const root = IndexTree.squares;
  const bins = binPoints(Locator.fixes, Locator.putOff, count);
  Locator.isFirstPass = isFirst;
  Locator.putOffCount = 0;
  followIndex(0, bins, t.ROOT, root[t.ROOT_X], root[t.ROOT_Y], root[t.ROOT_HALF]);
}

/** Fills in `count` fixes of a `kind`, whose stands hold the points at first. Samples without room get no beacon. */
export function locate(fixes: F64, count: i32, kind: i32): void {
  const top = mark();
  reserveSurroundings();
  reserveSifting();
  reserveCluster(count);
  reserveBins(count);
  Locator.fixes = fixes;
  Locator.kind = kind;
  Locator.members = allocI32(count);
  Locator.putOff = allocI32(count);
  for (let point = 0; point < count; point++) Locator.putOff[point] = point;
  runPass(count, true);
  runPass(Locator.putOffCount, false);
  release(top);
}
