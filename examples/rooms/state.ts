// What clients are told of a match. Colyseus sends them whatever has changed.
import { type MapSchema, type SchemaType, schema } from "@colyseus/schema";
import type { Match } from "./match.ts";

const Body = schema({ x: "float32", y: "float32" });
const Fighter = Body.extends({ hits: "uint32" });

export const MatchState = schema({
  steps: "uint32",
  bots: { map: Fighter },
  players: { map: Fighter },
  shots: { map: Body },
});
export type MatchState = SchemaType<typeof MatchState>;

/** Makes `shown` hold the keys of `actual` and no others, and gives each pair. */
function pairUp<Shown, Actual>(shown: MapSchema<Shown>, make: new () => Shown, actual: Map<string, Actual>) {
  for (const key of [...shown.keys()]) if (!actual.has(key)) shown.delete(key);
  return Array.from(actual, ([key, value]): [Shown, Actual] => {
    if (!shown.has(key)) shown.set(key, new make());
    return [shown.get(key) as Shown, value];
  });
}

export function show(match: Match, state: MatchState): void {
  const bots = pairUp(state.bots, Fighter, new Map(match.bots.map((bot, k) => [`${k}`, bot])));
  const players = pairUp(state.players, Fighter, match.players);
  const shots = pairUp(state.shots, Body, new Map(match.shots.map((shot) => [`${shot.id}`, shot])));
  for (const [shown, { x, y, hits }] of [...bots, ...players]) Object.assign(shown, { x, y, hits });
  for (const [shown, { x, y }] of shots) Object.assign(shown, { x, y });
  state.steps = match.steps;
}
