// A quadtree that remembers which beacons may serve each square, so that a field whose goals stand is not sifted from
// the top in every call. It grows where agents go, and no answer depends on how far it has grown.
import { appendIndex, endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { SIZE, X, Y } from "../chart/view.ts";
import { extended } from "../records.ts";
import { binWidth } from "./bins.ts";

/** The tree begins with the centre of its root and half its side. The squares on its rim reach outwards without end. */
export const ROOT_X: i32 = FIRST;
export const ROOT_Y: i32 = FIRST + 1;
export const ROOT_HALF: i32 = FIRST + 2;
export const ROOT: i32 = FIRST + 3;

/** A square's record: where its parent points to it, how many beacons it has, its four quarters or 0, and the beacons. */
export const SQUARE_LINK: i32 = 0;
export const SQUARE_COUNT: i32 = 1;
export const SQUARE_QUARTERS: i32 = 2;
export const SQUARE_BEACONS: i32 = 6;

export class IndexTree {
  static squares: F64 = NO_F64;
  /** A list, which never grows, for the squares that the keeper is to append and link after this call. */
  static shoots: F64 = NO_F64;
}

export function useIndexTree(squares: F64, shoots: F64): void {
  IndexTree.squares = squares;
  IndexTree.shoots = shoots;
}

/** A tree of one square, round the places of all the beacons. Its squares' edges fall between bins. */
export function plantIndexTree(beacons: F64): F64 {
  let tree = extended(newList(1024), ROOT + SQUARE_BEACONS - FIRST);
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  tree.fill(0, FIRST, endOf(tree));
  for (let at = FIRST; at < endOf(beacons); at += nearestInt(beacons[at + SIZE])) {
    minX = minOf(minX, beacons[at + X]);
    minY = minOf(minY, beacons[at + Y]);
    maxX = maxOf(maxX, beacons[at + X]);
    maxY = maxOf(maxY, beacons[at + Y]);
    tree = appendIndex(tree, at);
  }
  const width = binWidth();
  let half = width;
  while (2 * half < maxOf(maxX - minX, maxY - minY)) half *= 2;
  tree[ROOT_X] = width * (Math.floor((0.5 * (minX + maxX)) / width) + 0.5);
  tree[ROOT_Y] = width * (Math.floor((0.5 * (minY + maxY)) / width) + 0.5);
  tree[ROOT_HALF] = half;
  tree[ROOT + SQUARE_COUNT] = toFloat(endOf(tree) - ROOT - SQUARE_BEACONS);
  return tree;
}
