// What things stop: the user's word on it, and the names that decide it otherwise.
import { describe, type Range, refusal } from "../runtime/input/values.ts";
import { Blocks } from "../world/index.ts";

export const COLLISION_NAME = /collision|collide|solid/i;
export const WALL_NAME = /collision|collide|solid|wall/i;

const KIND: Range = { least: 0, greatest: 15, wording: "0, or a sum of Blocks.agents, Blocks.shots and Blocks.sight" };

/** Checks what a `blocks` function returned. `solid` is dropped, since the shape decides that. */
export function checkKind(path: () => string, kind: unknown): number {
  if (typeof kind === "number" && kind === (kind & KIND.greatest) && kind !== Blocks.solid) return kind & Blocks.all;
  throw refusal(path(), kind, KIND);
}

export function checkCallback(path: string, value: unknown): void {
  if (value === undefined || typeof value === "function") return;
  throw new TypeError(`${path} must be a function, not ${describe(value)}`);
}
