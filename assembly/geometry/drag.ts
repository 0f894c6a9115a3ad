/** A shot launched at v under gravity g has moved v * coast + g * fall, and moves at v * fade + g * coast. */
export class Progress {
  static fade: f64 = NaN;
  static coast: f64 = NaN;
  static fall: f64 = NaN;
}

/** Up to here the series below is exact to rounding. */
const SERIES_LIMIT: f64 = 0.5;
/** e^-x is 0 as a double beyond this. */
const FADED: f64 = 746;

/** (e^-x - 1 + x) / x², by its series, which does not cancel where x is small. */
function secondRemainder(x: f64): f64 {
  let sum: f64 = 1;
  for (let term: f64 = 15; term > 2; term--) sum = 1 - sum * (x / term);
  return sum / 2;
}

/** e^-x from arithmetic alone, because `Math.exp` differs between engines. */
function decay(x: f64): f64 {
  if (x > FADED) return 0;
  let halvings = 0;
  let part = x;
  for (; part > SERIES_LIMIT; halvings++) part /= 2;
  let fade = 1 - part * (1 - part * secondRemainder(part));
  for (; halvings > 0; halvings--) fade *= fade;
  return fade;
}

/** Sets `Progress` to that after `time` seconds of linear drag. */
// @inline
export function progressAt(drag: f64, time: f64): void {
  const x = drag * time;
  if (x <= SERIES_LIMIT) {
    const remainder = x === 0 ? 0.5 : secondRemainder(x);
    Progress.fall = time * time * remainder;
    Progress.coast = time * (1 - x * remainder);
    Progress.fade = 1 - drag * Progress.coast;
  } else {
    Progress.fade = decay(x);
    Progress.coast = (1 - Progress.fade) / drag;
    Progress.fall = (time - Progress.coast) / drag;
  }
}
