// What the dodging suites share.
import { Storm, type StormAgents, type StormThreats } from "../examples/scenes/storm.ts";
import { Arena, type ArenaOptions, type DodgeOptions, type Moves } from "./library.ts";

export interface Field {
  agents: StormAgents;
  threats: StormThreats;
}

/** A call of `dodge` on the field as it then stands, into the last call's result. */
export function dodging(field: Field, setting: ArenaOptions, options: DodgeOptions = {}): () => Moves {
  const arena = new Arena(setting);
  let out: Moves | undefined;
  return () => {
    out = arena.dodge(field.agents, field.threats, options, out);
    return out;
  };
}

/** A storm that has run until those who began in harm's way are out of it. Shots are as dense at every size. */
export function settledStorm(agents: number, options: DodgeOptions = {}): Storm {
  const span = 4 * Math.sqrt(agents) + 44;
  const storm = new Storm(agents, Math.round((12_000 * span * span) / (444 * 444)));
  const dodge = dodging(storm, { bounds: storm.bounds }, options);
  for (let frame = 0; frame < (agents > 200_000 ? 12 : 20); frame++) storm.advance(dodge());
  return storm;
}
