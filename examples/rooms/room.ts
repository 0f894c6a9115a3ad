import { type Client, Room } from "@colyseus/core";
import type { Point } from "dodgekit";
import { Match, STEP } from "./match.ts";
import { MatchState, show } from "./state.ts";

/** Seconds. A process that is further behind lets the time go, since catching up would put it further behind. */
const MOST_OWED = 0.25;

function isDirection(message: unknown): message is Point {
  const { x, y } = Object(message);
  return [x, y].every((part) => typeof part === "number" && Math.abs(part) <= 1);
}

export class BotRoom extends Room<MatchState> {
  override maxClients = 4;
  override state = new MatchState();
  private readonly match = new Match();
  private owed = 0;

  override onCreate(): void {
    for (const order of ["move", "fire"] as const) {
      // Not in Colyseus's `validate`, which must throw: for a message sent as bytes, nothing would catch that.
      this.onMessage(order, (client, message: unknown) => {
        if (isDirection(message)) this.match[order](client.sessionId, message);
        else client.send("refused", `${order} needs an x and a y from -1 to 1`);
      });
    }
    // Timers are late and uneven. The match takes only whole steps, so it plays the same under any load.
    this.setSimulationInterval((milliseconds) => {
      this.owed = Math.min(this.owed + milliseconds / 1000, MOST_OWED);
      for (; this.owed >= STEP; this.owed -= STEP) this.match.step();
    }, 1000 * STEP);
  }

  override onJoin(client: Client): void {
    this.match.join(client.sessionId);
  }

  override onLeave(client: Client): void {
    this.match.players.delete(client.sessionId);
  }

  override onBeforePatch(): void {
    show(this.match, this.state);
  }

  /** Without this, an error in one room ends the process and all its rooms. */
  override onUncaughtException(error: Error): void {
    console.error(error);
    this.disconnect();
  }
}
