import * as slot from "../../assembly/world/fields.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { FINITE, FINITE_OR_INFINITE, NOT_NEGATIVE } from "../runtime/input/values.ts";

export const THREAT: Schema = [
  { name: "x", slot: slot.THREAT_X, range: FINITE },
  { name: "y", slot: slot.THREAT_Y, range: FINITE },
  { name: "vx", slot: slot.THREAT_VX, range: FINITE, fallback: 0 },
  { name: "vy", slot: slot.THREAT_VY, range: FINITE, fallback: 0 },
  { name: "radius", slot: slot.THREAT_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
  { name: "start", slot: slot.THREAT_START, range: FINITE, fallback: 0 },
  { name: "end", slot: slot.THREAT_END, range: FINITE_OR_INFINITE, fallback: Infinity },
  { name: "team", slot: slot.THREAT_TEAM, range: FINITE, fallback: -1 },
];

export const AGENT: Schema = [
  { name: "x", slot: slot.AGENT_X, range: FINITE },
  { name: "y", slot: slot.AGENT_Y, range: FINITE },
  { name: "radius", slot: slot.AGENT_RADIUS, range: NOT_NEGATIVE },
  { name: "maxSpeed", slot: slot.AGENT_MAX_SPEED, range: NOT_NEGATIVE },
  { name: "vx", slot: slot.AGENT_VX, range: FINITE, fallback: 0 },
  { name: "vy", slot: slot.AGENT_VY, range: FINITE, fallback: 0 },
  { name: "preferredVx", slot: slot.AGENT_PREFERRED_VX, range: FINITE, fallback: 0 },
  { name: "preferredVy", slot: slot.AGENT_PREFERRED_VY, range: FINITE, fallback: 0 },
  { name: "team", slot: slot.AGENT_TEAM, range: FINITE, fallback: -1 },
];
