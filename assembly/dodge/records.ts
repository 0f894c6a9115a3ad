// Rows repacked so that each lies together in memory, because the broad phase visits them out of order.
import { type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";

export const X: i32 = 0;
export const Y: i32 = 1;
export const VX: i32 = 2;
export const VY: i32 = 3;
export const RADIUS: i32 = 4;

export const TEAM: i32 = 5;
/** A mover is at (X, Y) at time 0, and matters from FROM to TO, both within the horizon. */
export const FROM: i32 = 6;
export const TO: i32 = 7;
export const MOVER_SIZE: i32 = 8;

export const SPEED: i32 = 5;
export const WISH_X: i32 = 6;
export const WISH_Y: i32 = 7;
export const AGENT_SIZE: i32 = 8;

export class Records {
  static agents: F64 = NO_F64;
  /** An agent's team is `agentTable[teamStart + (row & teamMask)]`. */
  static agentTable: F64 = NO_F64;
  static teamStart: i32 = 0;
  static teamMask: i32 = 0;
  /** The threats that are live within the horizon and then, with `separate`, the agents as their own neighbours. */
  static movers: F64 = NO_F64;
  static threatCount: i32 = 0;
  /** The table row of each of those threats. */
  static rows: I32 = NO_I32;
}

/** The box round some agents' centres, and what they can reach from it: `radius + speed * t` by time t. */
export class Extent {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** Margin included. */
  static radius: f64 = NaN;
  static speed: f64 = NaN;
  /** Their mean reach at the horizon. */
  static meanReach: f64 = NaN;
}
