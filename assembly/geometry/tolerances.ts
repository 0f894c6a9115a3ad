// Every tolerance is a share of the numbers that went into a result, never of the level or the horizon.

/** A few roundings, for a sum of a few terms: 2⁻⁵⁰. */
export const LAST_PLACES: f64 = 8.881784197001252e-16;
/** Bounds the rounding in a place or a distance: 2⁻⁴⁸, at least 16 units in the last place. */
export const ROUNDING: f64 = 3.552713678800501e-15;
/** The same for a place that has also been turned and scaled into a grid: 2⁻⁴⁵. */
export const GRID_ROUNDING: f64 = 2.842170943040401e-14;
/** Thousands of roundings. A filter widens things by this, so that it drops nothing that an exact test would find. */
export const BLUR: f64 = 1e-12;
/** Loosens a bound on a result that has been through roots or series, so that it never rules out an answer. */
export const SLACK: f64 = 1e-9;
/** The square of anything smaller nears underflow. Speeds get there by decaying frame after frame, and count as 0. */
export const VANISHING: f64 = 1e-100;
/** A disc fits a gap that is narrower than itself by this share, which covers walls and radii kept in f32: 2⁻¹⁴. */
export const SQUEEZE: f64 = 6.103515625e-5;
/** At least a unit in the last place of an f32: 2⁻²³. */
export const SINGLE_ROUNDING: f64 = 1.1920928955078125e-7;
/** The room that agents keep from threats, as a share of their radius. */
export const DEFAULT_MARGIN: f64 = 0.0625;
/** An agent that is inside a threat's margin keeps this share of its present clearance, or all plans would be equal. */
export const KEPT_CLEARANCE: f64 = 0.99;
