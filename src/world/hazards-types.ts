import type { Table, Threat } from "../runtime/types.ts";

/** What all shapes share. Each is described as it is at `start`, and its (x, y) moves at (vx, vy) from then on. */
export interface Hazard extends Threat {
  /** Counted once for each hazard that is touched. Not negative. Default 1. */
  damage?: number | undefined;
  /** 1: walls do nothing to it. Default 0. */
  throughWalls?: number | undefined;
}

/** A disc that may fall, curve and bounce. It ends when its centre meets a wall that stops shots. */
export interface Projectile extends Hazard {
  /** Length per second squared, as is `ay`. Default 0. */
  ax?: number | undefined;
  ay?: number | undefined;
  /** How many times its velocity is mirrored off a wall before one ends it. Whole, up to 1,000. Default 0. */
  bounces?: number | undefined;
}

/**
 * A laser, or a box: the line from (x, y) to (x + dx, y + dy), made a rectangle `width` across, and then rounded by
 * `radius`. At each instant the line is cut at the first wall that stops shots. With no length or width it is a disc.
 */
export interface Beam extends Hazard {
  dx: number;
  dy: number;
  /** Default 0. */
  width?: number | undefined;
  /** Radians a second about (x, y), from +x towards +y; up to 1,000 turns within the horizon. Default 0. */
  spin?: number | undefined;
}

/**
 * An explosion, a ring or a cone: the points from `inner` to `radius` away from (x, y), and within `angle / 2` of the
 * direction (dx, dy). It spares an agent while a wall that stops shots lies between (x, y) and the agent's centre.
 */
export interface Blast extends Hazard {
  /** At most `radius`. Distances stop at 0, so a very negative one keeps a growing fireball filled. Default 0. */
  inner?: number | undefined;
  /** Length per second by which both `inner` and `radius` grow; negative to shrink. Default 0. */
  growth?: number | undefined;
  /** The way that a cone faces, as is `dy`: of any length but 0. */
  dx?: number | undefined;
  dy?: number | undefined;
  /** A cone's full angle, in radians. Default: all round. */
  angle?: number | undefined;
}

/**
 * Threats of every shape, for any call that takes a table of threats. It is told from one by having no `x` and not
 * being iterable. `{}` is no hazards, and other keys are refused.
 *
 * Shots with no acceleration are exact. Otherwise a contact is never late, and early only as if the hazard were wider
 * by 1/4,000 of the agent's radius and a millionth of its own size. Walls act from `start`, even a negative one, and
 * one that (x, y) lies on then does not stop, cut or shelter.
 */
export interface Hazards {
  shots?: Table<Projectile> | undefined;
  beams?: Table<Beam> | undefined;
  blasts?: Table<Blast> | undefined;
}
