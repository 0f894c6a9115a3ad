// Bullet-hell boss patterns, known in advance as timed threats. y points down, and angles are in turns from +x.
import { type Random, seededRandom } from "./random.ts";

export const FIELD = { width: 480, height: 640, bounds: [0, 0, 480, 640] } as const;
export const BOSS = { x: 240, y: 130 } as const;
/** The ship that the patterns are made for, at its starting place. */
export const SHIP = { x: 240, y: 540, radius: 6, maxSpeed: 120 } as const;
/** Seconds for which a pattern fires. */
export const DURATION = 20;

/** One straight stretch of a bullet's flight: a threat, with two fields for drawing it. */
export interface Leg {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  start: number;
  end: number;
  /** Shared by the legs of one bullet; counts up from 0. */
  bullet: number;
  /** Degrees round the colour wheel. */
  hue: number;
}

interface Bullet {
  time: number;
  angle: number;
  speed: number;
  hue: number;
  x?: number;
  y?: number;
  radius?: number;
  /** For its first `seconds` it turns by `turn` a second, while its speed changes evenly to `speed`. */
  curve?: { seconds: number; turn: number; speed: number };
  /** Seconds after which it vanishes, if it has not left the field. */
  life?: number;
}

/** Fires a bullet, and gives the place where it vanishes. */
type Fire = (bullet: Bullet) => { x: number; y: number };

const LEG_SECONDS = 0.2;

/** By its series, because `Math.sin` differs between engines and scenes must not. */
function sine(turns: number): number {
  const angle = 2 * Math.PI * (turns - Math.round(turns));
  let sum = 0;
  for (let power = 1, term = angle; power < 24; power += 2) {
    sum += term;
    term *= (-angle * angle) / ((power + 1) * (power + 2));
  }
  return sum;
}

const cosine = (turns: number): number => sine(turns + 0.25);

function secondsToLeave(at: number, velocity: number, size: number, radius: number): number {
  return velocity === 0 ? Infinity : ((velocity > 0 ? size + radius : -radius) - at) / velocity;
}

function fly(shot: Bullet, bullet: number): Leg[] {
  const { time, hue, radius = 4, life = Infinity, curve = { seconds: 0, turn: 0, speed: shot.speed } } = shot;
  const bends = Math.round(curve.seconds / LEG_SECONDS);
  const legs: Leg[] = [];
  let { x = BOSS.x, y = BOSS.y } = shot;
  for (let k = 0; k <= bends; k++) {
    const angle = shot.angle + curve.turn * k * LEG_SECONDS;
    const speed = shot.speed + (curve.speed - shot.speed) * (k / Math.max(bends, 1));
    const [vx, vy, start] = [speed * cosine(angle), speed * sine(angle), time + k * LEG_SECONDS];
    const inField = Math.min(secondsToLeave(x, vx, FIELD.width, radius), secondsToLeave(y, vy, FIELD.height, radius));
    const end = k < bends ? time + (k + 1) * LEG_SECONDS : Math.min(start + Math.max(inField, 0), time + life);
    legs.push({ x, y, vx, vy, radius, start, end, bullet, hue });
    x += vx * LEG_SECONDS;
    y += vy * LEG_SECONDS;
  }
  return legs;
}

function pattern(script: (fire: Fire, random: Random) => void): (seed?: number) => Leg[] {
  return (seed = 1) => {
    const legs: Leg[] = [];
    let bullets = 0;
    script((shot) => {
      legs.push(...fly(shot, bullets++));
      const { x, y, vx, vy, start, end } = legs[legs.length - 1];
      return { x: x + vx * (end - start), y: y + vy * (end - start) };
    }, seededRandom(seed));
    return legs;
  };
}

/** Calls `volley` `count` times, evenly through the pattern. */
function volleys(count: number, volley: (time: number, index: number) => void): void {
  for (let index = 0; index < count; index++) volley((index * DURATION) / count, index);
}

/** Calls `spoke` for `count` angles, evenly round from `first`. */
function ring(count: number, first: number, spoke: (angle: number, index: number) => void): void {
  for (let index = 0; index < count; index++) spoke(first + index / count, index);
}

/** Two five-armed spirals that turn against each other: 2,000 straight bullets. */
const pinwheel = pattern((fire, random) => {
  const [phase, spin] = [random(), random(0.11, 0.15)];
  volleys(200, (time) => {
    ring(5, phase + spin * time, (angle) => fire({ time, angle, speed: 105, hue: 190 }));
    ring(5, phase - 1.3 * spin * time, (angle) => fire({ time, angle, speed: 75, hue: 320 }));
  });
});

/** Rings that open fast, slow down and curl, left and right by turns: 2,000 curved bullets. */
const blossom = pattern((fire, random) => {
  volleys(40, (time, index) => {
    const turn = index % 2 === 0 ? 0.13 : -0.13;
    ring(50, random(), (angle, spoke) => {
      const speed = 80 + 22 * cosine(spoke / 10);
      fire({ time, angle, speed: 1.8 * speed, hue: turn > 0 ? 335 : 40, curve: { seconds: 1.6, turn, speed } });
    });
  });
});

/** Curtains that fall across the whole field, each with one door, while the boss sweeps a fan. */
const curtains = pattern((fire, random) => {
  let door = random(160, 320);
  volleys(16, (time) => {
    door = Math.min(420, Math.max(60, door + random(-100, 100)));
    for (let x = 6; x < FIELD.width; x += 12) {
      if (Math.abs(x - door) > 32) fire({ time, x, y: -5, angle: 0.25, speed: 110, radius: 5, hue: 215 });
    }
  });
  volleys(70, (time) => {
    const centre = 0.25 + 0.07 * sine(time / 5);
    for (let k = -2; k <= 2; k++) fire({ time, angle: centre + 0.055 * k, speed: 160, radius: 3, hue: 55 });
  });
});

/** Shells lobbed about the upper field, each bursting into two rings of sparks. */
const fireworks = pattern((fire, random) => {
  volleys(36, (launch) => {
    const [hue, life] = [random(0, 360), 1];
    const shell = { time: launch, angle: random(-0.05, 0.55), speed: random(90, 200), radius: 9, hue, life };
    const spark = { ...fire(shell), time: launch + life, radius: 3, hue };
    ring(48, random(), (angle, spoke) => {
      const speed = spoke % 2 === 0 ? 95 : 65;
      fire({ ...spark, angle, speed: 2 * speed, curve: { seconds: 0.6, turn: 0, speed } });
    });
  });
});

/** Two turrets that lash crossing whips of bullets, with slow, heavy orbs between them. */
const serpents = pattern((fire, random) => {
  const phase = random();
  volleys(200, (time) => {
    for (const side of [-1, 1]) {
      const lash = 0.25 + side * (0.03 + 0.09 * sine(phase + time / (3.4 + 0.3 * side)));
      const whip = { time, x: BOSS.x + 150 * side, y: 70, speed: 190, hue: 130 + 40 * side };
      const curve = { seconds: 1.2, turn: 0.03 * side, speed: 140 };
      for (let k = -1; k <= 1; k++) fire({ ...whip, angle: lash + 0.13 * k, curve });
    }
  });
  volleys(10, (time) => ring(14, random(), (angle) => fire({ time, angle, speed: 60, radius: 14, hue: 280 })));
});

/** Each takes a seed, and gives the legs of all its bullets. */
export const PATTERNS = { pinwheel, blossom, curtains, fireworks, serpents } as const;

/** The bullets in flight at `time`, as a player sees them: with no word of how they will turn or end. */
export function bulletsAt(legs: readonly Leg[], time: number): Leg[] {
  return legs
    .filter(({ start, end }) => start <= time && time < end)
    .map((leg) => {
      const age = time - leg.start;
      return { ...leg, x: leg.x + leg.vx * age, y: leg.y + leg.vy * age, start: 0, end: Infinity };
    });
}
