import { seededRandom } from "../../examples/scenes/random.ts";

/** A shooter, a target and options of every kind. */
export function duel(seed) {
  const random = seededRandom(seed);
  const vector = (prefix, size) => Object.fromEntries([..."xyz"].map((axis) => [prefix + axis, random(-size, size)]));
  const sometimes = (value) => (random() < 0.5 ? value : undefined);
  return {
    shooter: { ...vector("", 30), ...vector("v", 8), shotSpeed: random(5, 50) },
    target: { ...vector("", 30), ...vector("v", 20), ...sometimes(vector("a", 8)) },
    options: {
      gravity: sometimes(vector("", 12)),
      drag: sometimes(random() < 0.2 ? 10 ** random(-18, -2) : random(0, 1.5)),
      delay: sometimes(random(0, 1)),
      inheritVelocity: sometimes(true),
      wind: sometimes(vector("", 10)),
    },
  };
}
