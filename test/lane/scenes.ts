import { seededRandom } from "../../examples/scenes/random.ts";

/** A lane with rolling balls, thrown balls and blasts; some are timed, and some are the agents' own. */
export function laneScene(seed, most = 40) {
  const random = seededRandom(seed);
  const court = { width: 60, radius: random(0.1, 1.2), maxSpeed: random(2, 25), horizon: 2, grid: 0.4, team: 1 };
  const threats = Array.from({ length: Math.floor(random(0, most)) }, () => {
    const kind = Math.floor(random(0, 4));
    const side = random() < 0.5 ? 1 : -1;
    return {
      x: random(-10, 70),
      y: kind === 0 ? random(-1, 1) : kind === 1 ? 0 : side * random(-1, 20),
      vx: kind === 1 ? 0 : random(-9, 9),
      vy: kind < 2 ? 0 : -side * random(2, 25),
      radius: random(0, 1.5),
      start: kind === 1 ? random(0.2, 2.2) : Math.min(0, random(-0.5, 1)),
      end: random() < 0.3 ? random(0, 3) : Infinity,
      team: Math.floor(random(-1, 6)),
    };
  });
  return { court, threats, x: random(0, 60), random };
}
