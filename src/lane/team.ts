import {
  MEMBER_FIELDS,
  MEMBER_HIT_LEFT,
  MEMBER_HIT_RIGHT,
  MEMBER_SURVIVAL,
  MEMBER_TARGET,
  MEMBER_X,
} from "../../assembly/lane/team.ts";
import { checkLength } from "../runtime/input/extent.ts";
import { checkArrayLike, checkNumber, inRange } from "../runtime/input/values.ts";
import { type Court, withThreats } from "./court.ts";
import { type Claim, Places } from "./places.ts";
import { sharePlaces } from "./sharing.ts";
import type { LaneDecision } from "./types.ts";

const NO_TARGET = -1;

function readXs(court: Court, xs: unknown): number[] {
  checkArrayLike("xs", xs);
  return Array.from({ length: checkLength("xs", xs.length) }, (_, member) => {
    const x = xs[member];
    return inRange(x, court.extent) ? x : checkNumber(`xs[${member}]`, x, court.extent);
  });
}

/** The places that an agent reaches untouched. They are consecutive, as only the run can be hit. */
function claimOf({ maxSpeed, horizon }: Court, places: Places, x: number, hitLeft: number, hitRight: number): Claim {
  const reaches = (target: number): boolean => {
    const arrival = target === x ? 0 : Math.abs(target - x) / maxSpeed;
    const inReach = target >= x - maxSpeed * horizon && target <= x + maxSpeed * horizon;
    return inReach && arrival < (target < x ? hitLeft : hitRight);
  };
  const next = places.first((target) => target >= x);
  const first = places.first((target) => target >= x || reaches(target));
  const last = places.first((target) => target >= x && !reaches(target)) - 1;
  const leftIsNearer = next > last || (next > first && x - places.at(next - 1) <= places.at(next) - x);
  return { x, first, last, nearest: leftIsNearer ? next - 1 : next, place: -1 };
}

export function decideTeam(court: Court, given: unknown, threats: unknown): LaneDecision[] {
  const xs = readXs(court, given);
  const order = [...xs.keys()].sort((a, b) => xs[a] - xs[b]);
  return withThreats(court, threats, (workspace, call, { table }) => {
    if (xs.length === 0) return [];
    const from = workspace.f64(table.count + 1);
    const to = workspace.f64(table.count + 1);
    const gaps = workspace.kernels.laneGaps(call, table, from, to);
    const places = new Places(court, from, to, gaps);

    const team = workspace.f64(xs.length * MEMBER_FIELDS);
    order.forEach((member, k) => {
      team[k * MEMBER_FIELDS + MEMBER_X] = team[k * MEMBER_FIELDS + MEMBER_TARGET] = xs[member];
    });
    workspace.kernels.laneTeam(call, table, team, xs.length);
    const claims = order.map((member, k) => {
      const at = k * MEMBER_FIELDS;
      return claimOf(court, places, xs[member], team[at + MEMBER_HIT_LEFT], team[at + MEMBER_HIT_RIGHT]);
    });

    sharePlaces(claims, places);
    claims.forEach(({ place }, k) => {
      team[k * MEMBER_FIELDS + MEMBER_TARGET] = place < 0 ? NO_TARGET : places.at(place);
    });
    workspace.kernels.laneTeam(call, table, team, xs.length);

    const decisions = new Array<LaneDecision>(xs.length);
    order.forEach((member, k) => {
      const at = k * MEMBER_FIELDS;
      const tier = claims[k].place < 0 ? "maximin" : "gap";
      decisions[member] = { target: team[at + MEMBER_TARGET], survival: team[at + MEMBER_SURVIVAL], tier };
    });
    return decisions;
  });
}
