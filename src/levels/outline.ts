// Shapes as lists of corners, wound so that their insides are solid.
import type { Point } from "../runtime/types.ts";
import { CORNERS, checkLimit } from "./limits.ts";

/** A closed one has its inside on the side that its edges turn to, from +x towards +y. */
export interface Outline {
  readonly corners: readonly Point[];
  readonly closed: boolean;
}

const same = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

/** Above 0 where `p` is on the side that a to b turns to. */
const sideOf = (a: Point, b: Point, p: Point): number => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

/** Twice the signed area. */
function areaOf(ring: readonly Point[]): number {
  return ring.reduce((sum, corner, k) => sum + sideOf(ring[0], ring.at(k - 1) as Point, corner), 0);
}

function middlesOf(ring: readonly Point[]): Point[] {
  return ring.map(({ x, y }, k) => ({
    x: (x + ring[(k + 1) % ring.length].x) / 2,
    y: (y + ring[(k + 1) % ring.length].y) / 2,
  }));
}

function encloses(ring: readonly Point[], p: Point): boolean {
  return ring.reduce((inside, b, k) => {
    const a = ring.at(k - 1) as Point;
    return inside !== (a.y > p.y !== b.y > p.y && sideOf(a, b, p) > 0 === b.y > p.y);
  }, false);
}

/** The ring with a corner added, on both edges, wherever it meets itself. */
function withCrossings(where: string, ring: readonly Point[]): Point[] {
  const edges = ring.map((from, k) => ({ from, to: ring[(k + 1) % ring.length], stops: [from] }));
  let count = ring.length;
  checkLimit(where, count, CORNERS);
  for (let i = 0; i < edges.length; i++) {
    const { from: a, to: b, stops } = edges[i];
    for (let j = 0; j < i; j++) {
      const { from: c, to: d } = edges[j];
      const sideC = sideOf(a, b, c);
      const sideD = sideOf(a, b, d);
      if (sideC * sideD > 0 || sideC === sideD) continue;
      const sideA = sideOf(c, d, a);
      const sideB = sideOf(c, d, b);
      // An edge's last corner is the next one's first, and is met there.
      if (sideA * sideB > 0 || sideB === 0 || sideD === 0) continue;
      const share = sideC / (sideC - sideD);
      const crossing = sideA === 0 ? a : { x: c.x + (d.x - c.x) * share, y: c.y + (d.y - c.y) * share };
      stops.push(crossing);
      edges[j].stops.push(crossing);
      checkLimit(where, ++count, CORNERS);
    }
  }
  return edges.flatMap(({ from, to, stops }) => {
    const along = (p: Point): number => (p.x - from.x) * (to.x - from.x) + (p.y - from.y) * (to.y - from.y);
    return stops.sort((p, q) => along(p) - along(q));
  });
}

/** Cuts a loop off wherever the walk comes back to a corner. */
function loopsOf(ring: readonly Point[]): Point[][] {
  const loops: Point[][] = [];
  const walk: Point[] = [];
  const steps = new Map<string, number>();
  for (const corner of [...ring, ring[0]]) {
    const key = `${corner.x} ${corner.y}`;
    const step = steps.get(key) ?? walk.length;
    if (step < walk.length && same(walk[step], corner)) loops.push(walk.splice(step));
    steps.set(key, walk.push(corner) - 1);
  }
  return loops.filter((loop) => loop.length > 1);
}

/** An open line through the corners. */
export function lineOf(corners: readonly Point[]): Outline[] {
  const distinct = corners.filter((corner, k) => k === 0 || !same(corner, corners[k - 1]));
  return distinct.length > 1 ? [{ corners: distinct, closed: false }] : [];
}

/**
 * A polygon of either winding. One that crosses itself has lobes of both, and a lobe wound backwards would cut a hole
 * in whatever it overlaps, so each is wound alone, but for a hole in the largest. A part with no area is an open line.
 */
export function polygonOf(where: string, corners: readonly Point[]): Outline[] {
  const ring = corners.filter((corner, k) => !same(corner, corners[(k + 1) % corners.length]));
  if (ring.length === 0) return [];
  const loops = loopsOf(withCrossings(where, ring)).map((loop) => ({ loop, area: areaOf(loop) }));
  const main = loops.reduce((a, b) => (Math.abs(b.area) > Math.abs(a.area) ? b : a));
  return loops.flatMap(({ loop, area }) => {
    if (area === 0) return lineOf(loop);
    const isHole = area * main.area < 0 && middlesOf(loop).every((middle) => encloses(main.loop, middle));
    return [{ corners: area > 0 !== isHole ? loop : loop.reverse(), closed: true }];
  });
}

/** The box between two opposite corners. With no area it is a line, or nothing. */
export function boxOf(from: Point, to: Point): Outline[] {
  if (from.x === to.x || from.y === to.y) return lineOf([from, to]);
  const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
  return [{ corners: areaOf(corners) > 0 ? corners : corners.reverse(), closed: true }];
}
