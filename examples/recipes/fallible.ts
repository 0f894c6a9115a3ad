import { Arena, aim, findContacts } from "dodgekit";

const STEP = 1 / 60;
const arena = new Arena({ step: STEP });

export interface Flaws {
  /** Seconds before the target notices a shot. */
  reaction?: number;
  /** Seconds that the target looks ahead. */
  horizon?: number;
  /** The most that the shooter's aim is off, in radians. */
  aimError?: number;
}

/** Plays one shot from `distance` away, and says whether it hits. `random` is the game's own, from 0 to 1. */
export function duel(distance: number, flaws: Flaws, random: () => number): boolean {
  const { reaction = 0, horizon = 1, aimError = 0 } = flaws;
  const target = { x: distance, y: 0, vx: 0, vy: 0, radius: 0.5, maxSpeed: 4 };
  const exact = aim({ x: 0, y: 0, shotSpeed: 20 }, target);
  if (exact === null) return false;

  // Aim error: turn the exact shot. Two draws make small errors likelier than large ones.
  const error = aimError * (random() - random());
  const [cos, sin] = [Math.cos(error), Math.sin(error)];
  const shot = { x: 0, y: 0, vx: cos * exact.vx - sin * exact.vy, vy: sin * exact.vx + cos * exact.vy, radius: 0.1 };

  for (let age = 0; age < 2 * exact.time; age += STEP) {
    // Reaction delay: leave out the threats that are too young. A short horizon: the agent starts late.
    const moves = arena.dodge([target], age >= reaction ? [shot] : [], { horizon });
    Object.assign(target, { vx: moves.vx[0], vy: moves.vy[0] });
    if (findContacts(arena, [target], [shot]).count > 0) return true;
    for (const body of [target, shot]) {
      body.x += body.vx * STEP;
      body.y += body.vy * STEP;
    }
  }
  return false;
}
