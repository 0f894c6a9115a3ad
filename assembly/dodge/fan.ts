// Headings at top speed, on alternate sides of an anchor and ever further from it. Anchoring the fan in the scene,
// not to the axes, makes a turned or mirrored scene give a turned or mirrored answer.
import { Self, Trial } from "./state.ts";

export class Fan {
  /** A unit vector. */
  static anchorX: f64 = NaN;
  static anchorY: f64 = NaN;
  /** 1 or -1: the side that goes first. */
  static hand: f64 = NaN;
  static cos: f64 = NaN;
  static sin: f64 = NaN;
  static turnCos: f64 = NaN;
  static turnSin: f64 = NaN;
  /** Headings still to come, and whether the next is the mirror image of the last. */
  static remaining: i32 = 0;
  static mirrored: bool = false;
}

/** Anchors the fan along (x, y), or along the x axis if that has no direction. Its left goes first. */
// @inline
export function anchorFan(x: f64, y: f64): void {
  const length = Math.sqrt(x * x + y * y);
  Fan.anchorX = length > 0 ? x / length : 1;
  Fan.anchorY = length > 0 ? y / length : 0;
  Fan.hand = 1;
}

/** 1 puts the left of the anchor first, and -1 its right. */
// @inline
export function leadWith(hand: f64): void {
  Fan.hand = hand;
}

/** Starts on `count` even headings, a power of two from 4; `between` gives those halfway between them instead. */
export function openFan(count: i32, between: bool): void {
  let cos: f64 = 0;
  let sin: f64 = 1;
  for (let headings = 4; headings <= count; headings *= 2) {
    Fan.turnCos = cos;
    Fan.turnSin = sin;
    cos = Math.sqrt((1 + cos) / 2);
    sin /= 2 * cos;
  }
  Fan.cos = between ? cos : 1;
  Fan.sin = between ? sin : 0;
  Fan.remaining = count;
  // The anchor is its own mirror image.
  Fan.mirrored = !between;
}

/** Makes the next heading the trial's velocity. False when the fan has closed. */
export function nextHeading(): bool {
  if (Fan.remaining === 0) return false;
  const cos = Fan.cos;
  const sin = Fan.sin;
  const aside = (Fan.mirrored ? -sin : sin) * Fan.hand;
  Trial.vx = Self.speed * (Fan.anchorX * cos - Fan.anchorY * aside);
  Trial.vy = Self.speed * (Fan.anchorY * cos + Fan.anchorX * aside);
  if (Fan.mirrored) {
    Fan.cos = cos * Fan.turnCos - sin * Fan.turnSin;
    Fan.sin = sin * Fan.turnCos + cos * Fan.turnSin;
  }
  Fan.mirrored = !Fan.mirrored;
  Fan.remaining--;
  return true;
}
