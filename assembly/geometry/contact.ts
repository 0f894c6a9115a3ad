/** |v|² reach² - miss², with both terms rounded alike, so that it is exactly 0 for a graze along an axis. */
// @inline
export function slackOf(vx: f64, vy: f64, reach: f64, miss: f64): f64 {
  const allowedX = vx * reach;
  const allowedY = vy * reach;
  return allowedX * allowedX + allowedY * allowedY - miss * miss;
}

/**
 * The earliest time in [from, to] at which the offset (x, y) + (vx, vy) t lies within `reach` of the origin, or
 * Infinity. The discriminant is taken through the cross product, which keeps its precision where b² - 4ac does not.
 */
// @inline
export function firstContact(x: f64, y: f64, vx: f64, vy: f64, reach: f64, from: f64, to: f64): f64 {
  const nowX = x + vx * from;
  const nowY = y + vy * from;
  const excess = nowX * nowX + nowY * nowY - reach * reach;
  if (excess <= 0) return from <= to ? from : Infinity;
  const miss = nowX * vy - nowY * vx;
  const slack = slackOf(vx, vy, reach, miss);
  const closing = -(nowX * vx + nowY * vy);
  if (slack < 0 || closing <= 0) return Infinity;
  const time = from + excess / (closing + Math.sqrt(slack));
  return time <= to ? time : Infinity;
}
