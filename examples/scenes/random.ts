/** Uniform in [low, high), by default [0, 1). */
export type Random = (low?: number, high?: number) => number;

/** A seeded generator (sfc32) that gives the same numbers on every engine. */
export function seededRandom(seed: number): Random {
  let [a, b, c, counter] = [0x243f6a88, seed | 0, 0x13198a2e, 1];
  const random: Random = (low = 0, high = 1) => {
    const sum = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return low + (high - low) * ((sum >>> 0) / 4294967296);
  };
  for (let round = 0; round < 16; round++) random();
  return random;
}

/** A unit vector. By rejection, because `sin` and `cos` differ between engines and scenes must not. */
export function randomDirection(random: Random): [x: number, y: number] {
  for (;;) {
    const x = random(-1, 1);
    const y = random(-1, 1);
    const length = Math.sqrt(x * x + y * y);
    if (length > 0.1 && length <= 1) return [x / length, y / length];
  }
}
