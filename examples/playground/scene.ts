import type { Point } from "dodgekit";
import type { Control } from "./ui/controls.ts";
import type { Meter } from "./ui/meter.ts";
import type { Box } from "./view/camera.ts";
import type { Pen } from "./view/pen.ts";
import type { Sprites } from "./view/sprites.ts";

export type Backend = "wasm" | "js";
export type Facts = [label: string, value: string | number][];

/** Follows a pointer until it lets go. */
export type Grip = (at: Point, phase: "move" | "end" | "cancel") => void;

/** One page of the playground. Places are in the scene's own units, with y pointing down. */
export interface Scene {
  readonly about: string;
  readonly legend: Record<string, string>;
  readonly controls: Control[];
  /** All that there is to see. A new box resets the camera. */
  readonly world: Box;
  /** What to show at first, if not the whole world. */
  readonly opening?: Box;
  /** Changes whenever the backdrop must be painted again. */
  readonly revision?: number;
  /** Changes whenever the figures start afresh, so that old and new are not mixed. */
  readonly epoch: number;
  restart(): void;
  use(backend: Backend): void;
  /** Plays a sixtieth of a second, and charges the library's calls to `meter`. */
  step(meter: Meter): void | Promise<void>;
  paintBackdrop(pen: Pen): void;
  paint(pen: Pen, sprites: Sprites): void;
  score(): Facts;
  /** About the selected agent, as it was last painted; empty if there is none. */
  selection?(): Facts;
  /** `slack` is how far off a fingertip may be. */
  tap?(at: Point, slack: number): void;
  /** Offers the scene a press. Where it takes no grip, dragging moves the camera. */
  grip?(at: Point, slack: number): Grip | undefined;
  /** Takes files that were dropped on the page. */
  receive?(files: Promise<Map<string, File>>): void;
}
