/** By `time`, a shot launched at v under gravity g has moved v * coast + g * fall, and moves at v * fade + g * coast. */
export interface Progress {
  time: number;
  fade: number;
  coast: number;
  fall: number;
}

/** Up to here the series below is exact to rounding. */
const SERIES_LIMIT = 0.5;
const SERIES_TERMS = 15;
/** e^-x is 0 as a double beyond this. */
const FADED = 746;

/** (e^-x - 1 + x) / x², by its series, which does not cancel where x is small. */
function secondRemainder(x: number): number {
  let sum = 1;
  for (let term = SERIES_TERMS; term > 2; term--) sum = 1 - sum * (x / term);
  return sum / 2;
}

/** e^-x from arithmetic alone, because `Math.exp` differs between engines. */
function decay(x: number): number {
  if (x > FADED) return 0;
  let halvings = 0;
  let part = x;
  for (; part > SERIES_LIMIT; halvings++) part /= 2;
  let fade = 1 - part * (1 - part * secondRemainder(part));
  for (; halvings > 0; halvings--) fade *= fade;
  return fade;
}

/** Sets `progress` to that after `time` seconds of linear drag, and returns it. */
export function progressAt(
  drag: number,
  time: number,
  progress: Progress = { time, fade: 1, coast: 0, fall: 0 },
): Progress {
  const x = drag * time;
  progress.time = time;
  if (x <= SERIES_LIMIT) {
    const remainder = x === 0 ? 0.5 : secondRemainder(x);
    progress.fall = time * time * remainder;
    progress.coast = time * (1 - x * remainder);
    progress.fade = 1 - drag * progress.coast;
  } else {
    progress.fade = decay(x);
    progress.coast = (1 - progress.fade) / drag;
    progress.fall = (time - progress.coast) / drag;
  }
  return progress;
}
