// Real servers and real clients, on loopback. It needs redis-server on PATH.
import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { syncBuiltinESMExports } from "node:module";
import { after, type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Client, type Room } from "colyseus.js";
import { Match, STEP } from "../match.ts";
import { freePort, HOST, launch, launchScript } from "../processes.ts";
import type { MatchState } from "../state.ts";

type Seat = Room<MatchState>;

const PATIENT = { timeout: 180_000 };
// A busy machine may need more than the 2 s that a process has to answer another, and the 5 s that Node gives a request.
process.env.COLYSEUS_PRESENCE_SHORT_TIMEOUT = "8000";
http.globalAgent = new http.Agent();
syncBuiltinESMExports();

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

// It outlasts the servers, which would complain of its loss.
const redisPort = `${await freePort()}`;
const redisServer = await launch(
  "redis-server",
  ["--bind", HOST, "--port", redisPort, "--save", ""],
  "Ready to accept",
);
after(() => kill(redisServer));

/** Where a client's socket really leads, whichever process it asked for a room. */
function portOf({ connection }: Seat): number {
  return Number(new URL(Reflect.get(connection.transport, "ws").url).port);
}

async function startRooms(context: TestContext, ...args: string[]) {
  const port = await freePort();
  const child = await launchScript("main.ts", ["--port", `${port}`, ...args], "Serving");
  context.after(() => kill(child));
  const hosts = (seat: Seat): boolean => portOf(seat) === port;
  return { child, client: new Client(`ws://${HOST}:${port}`), hosts };
}

async function until(isSo: () => unknown): Promise<void> {
  for (let tries = 0; !isSo(); tries++) {
    assert.ok(tries < 1500, `it never came true that ${isSo}`);
    await setTimeout(20);
  }
}

const playerOf = (seat: Seat) => seat.state.players?.get(seat.sessionId);

/** Resolves once the room has obeyed an order. */
async function plays(seat: Seat): Promise<void> {
  await until(() => playerOf(seat));
  const start = playerOf(seat)?.x ?? Number.NaN;
  seat.send("move", { x: 1, y: 0 });
  await until(() => (playerOf(seat)?.x ?? start) > start + 0.5);
  seat.send("move", { x: 0, y: 0 });
}

test("bots dodge shots from afar, are hit from close by, and hit a player who stands", () => {
  const hitsFrom = (x: number): number[] => {
    const match = new Match();
    match.join("player");
    const [player] = match.players.values();
    for (let step = 0; step < 10 / STEP; step++) {
      const bot = match.bots[4];
      Object.assign(player, { x: bot.x - x, y: bot.y });
      if (step % 30 === 0) match.fire("player", { x: 1, y: 0 });
      match.step();
    }
    assert.ok(match.shots.length < 20, "shots end at walls");
    return [match.bots.reduce((sum, { hits }) => sum + hits, 0), player.hits];
  };
  assert.equal(hitsFrom(20)[0], 0);
  assert.ok(hitsFrom(1).every((hits) => hits >= 5));
});

test("one process serves rooms with no Redis, and no message harms it", PATIENT, async (context) => {
  const { client } = await startRooms(context);
  const [seat, mate] = [await client.joinOrCreate<MatchState>("bots"), await client.joinOrCreate<MatchState>("bots")];
  assert.equal(mate.roomId, seat.roomId);
  await until(() => seat.state.players?.size === 2 && seat.state.bots.size === 8 && playerOf(seat)?.hits);

  const refusals: string[] = [];
  seat.onMessage("refused", (reason) => refusals.push(reason));
  const bad = [{ x: "left" }, { x: "1", y: 0 }, { x: Number.NaN, y: 0 }, { x: 0, y: 1e300 }, null, undefined, "x", []];
  for (const order of ["move", "fire"]) {
    for (const message of bad) seat.send(order, message);
    seat.sendBytes(order, Uint8Array.of(1, 2));
  }
  seat.send("fire", { x: 0, y: 0 });
  await until(() => refusals.length === 2 * (bad.length + 1));
  assert.equal(refusals[0], "move needs an x and a y from -1 to 1");

  mate.send("dance");
  await until(() => seat.state.players.size === 1);
  await plays(seat);
});

test("two processes share rooms through Redis, and one plays on when the other is killed", PATIENT, async (context) => {
  const redis = `redis://${HOST}:${redisPort}`;
  const [kept, doomed] = [await startRooms(context, "--redis", redis), await startRooms(context, "--redis", redis)];
  const burst = (count: number) =>
    Promise.all(Array.from({ length: count }, () => kept.client.create<MatchState>("bots")));

  const seats = await burst(8);
  const [safe, lost] = [seats.filter(kept.hosts), seats.filter(doomed.hosts)];
  assert.deepEqual([safe.length, lost.length], [4, 4]);
  await Promise.all(seats.map(plays));
  // Either process finds a room of the other's.
  await plays(await doomed.client.joinById(safe[0].roomId));

  const told = Promise.all(lost.map((seat) => new Promise((resolve) => seat.onLeave(resolve))));
  await kill(doomed.child);
  await told;
  await Promise.all(safe.map(plays));

  const fresh = await burst(2);
  for (const _ of lost) fresh.push(await kept.client.joinOrCreate("bots"));
  assert.ok(fresh.every(kept.hosts));
  await Promise.all(fresh.map(plays));
  await assert.rejects(kept.client.joinById(lost[0].roomId), /not found/);
});
