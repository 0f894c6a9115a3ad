// npm run rooms:load -- [--rooms 100] [--seconds 10]
// Serves rooms to real clients in another process, and divides the steps played by all the CPU time that serving took.
import { cpus } from "node:os";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { matchMaker } from "@colyseus/core";
import { STEP } from "./match.ts";
import { freePort, HOST, launchScript } from "./processes.ts";
import { startServer } from "./server.ts";

const WARM_UP_MS = 10_000;

const { rooms, seconds } = parseArgs({
  options: { rooms: { type: "string", default: "100" }, seconds: { type: "string", default: "10" } },
}).values;

async function secondsPlayed(): Promise<number> {
  const listed = await matchMaker.query();
  return STEP * listed.reduce((sum, { roomId }) => sum + matchMaker.getLocalRoomById(roomId).state.steps, 0);
}

const port = await freePort();
const server = await startServer({ host: HOST, port });
await launchScript("players.ts", [`ws://${HOST}:${port}`, rooms], "Playing");
await setTimeout(WARM_UP_MS);

const [playedBefore, usedBefore] = [await secondsPlayed(), process.cpuUsage()];
await setTimeout(1000 * Number(seconds));
const { user, system } = process.cpuUsage(usedBefore);
const [played, used] = [(await secondsPlayed()) - playedBefore, (user + system) / 1e6];

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const pace = played / (Number(rooms) * Number(seconds));
console.log(`${rooms} rooms played at ${percent(pace)} of real time on ${percent(used / Number(seconds))} of a core.`);
console.log(`That is ${Math.round(played / used)} rooms a core (${cpus()[0].model}, Node ${process.versions.node}).`);
await server.gracefullyShutdown();
