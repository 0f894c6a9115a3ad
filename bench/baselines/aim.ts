interface Target {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/**
 * The flight time from the origin as tutorials find it: aim at where the target is, see where it has got to by then,
 * and go round again. It gives NaN where a round is out of range, even if the true meeting is not.
 */
export function iteratedLead(speed: number, gravity: number, target: Target, rounds: number): number {
  let time = 0;
  for (let round = 0; round < rounds; round++) {
    const x = target.x + target.vx * time;
    const y = target.y + target.vy * time;
    const spare = speed * speed - gravity * y;
    const distance2 = x * x + y * y;
    time = Math.sqrt((2 * distance2) / (spare + Math.sqrt(spare * spare - gravity * gravity * distance2)));
  }
  return time;
}
