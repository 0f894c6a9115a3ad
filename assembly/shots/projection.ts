// How discs are put on the screen. A key says where the shots at a disc go: the bin of their bearing and the depth of
// their flight. An enemy's, or a node's, also has its place in its sieve, and such keys are in order of depth.

/** Where the place and the depth lie in an enemy's key. An ally's has its depth in the low byte, and its bin above. */
export const PLACE_SHIFT: i32 = 15;
export const DEPTH_SHIFT: i32 = 21;
export const BIN_BITS: i32 = (1 << PLACE_SHIFT) - 1;

/** A flight of t seconds has the depth `DEEPEST` t / (t + `Screen.time`). */
export const DEEPEST: f64 = 254;

/** Discs are projected only if they are slower than this share of the shot's speed. */
export const FASTEST: f64 = 0.875;
/** An enemy's rim must also be further off than this share of its sieve's size. Rounding is then within the margins. */
export const NEAREST: f64 = 0.0078125;
/** An ally is drawn this many bins narrower on each side. */
export const BIN_MARGIN: f64 = 0.25;
/** A shot counts as touching its target after this share of its time. */
export const EARLY: f64 = 0.995;
