import type { Out, Table, Threat } from "../runtime/types.ts";
import type { Hazards } from "../world/hazards-types.ts";
import { runInWorld, stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { contactsCall } from "./call.ts";
import { contactsModule } from "./module.ts";
import type { ContactOptions, Contacts } from "./types.ts";

/**
 * Every pair of a body and a threat that touch within the horizon, with the time of first contact: a frame's hit
 * detection, or a splash or neighbour query. Teams and walls act on threats as in `dodge`; bodies ignore walls.
 *
 * @param bodies Each exists from its `start` to its `end`, so a route of your own making can be judged as its legs.
 * @param threats Where this is the very table that `bodies` is, a row never touches itself, and each pair is listed both ways.
 * @example
 * const { count, body, threat } = findContacts(arena, units, bullets, { first: "threat" });
 * for (let k = 0; k < count; k++) hit(units[body[k]], bullets[threat[k]]);
 */
export function findContacts(
  arena: World,
  bodies: Table<Threat>,
  threats: Table<Threat> | Hazards,
  options?: ContactOptions,
  out?: Out<Contacts>,
): Contacts {
  const state = stateOf(arena);
  return runInWorld(state, contactsModule, contactsCall(state, bodies, threats, options), out);
}
