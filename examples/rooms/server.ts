import { matchMaker, Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BotRoom } from "./room.ts";

export interface Settings {
  host: string;
  port: number;
  /** The URL of the Redis that joins several processes. Without it, this one stands alone. */
  redis?: string;
  /** Where clients reach this very process. Default `host:port`. */
  publicAddress?: string;
}

let turn = 0;

/**
 * Takes the processes in turn. Colyseus's default goes by counts that are a second old, and so sends a whole burst of
 * rooms to one. A process that does not answer is struck off by the health check, and so are its rooms.
 */
async function selectProcessIdToCreateRoom(): Promise<string> {
  const ids = (await matchMaker.stats.fetchAll()).map(({ processId }) => processId).sort();
  const id = ids[turn++ % ids.length] ?? matchMaker.processId;
  return id === matchMaker.processId || (await matchMaker.healthCheckProcessId(id)) ? id : matchMaker.processId;
}

export async function startServer({ host, port, redis, publicAddress = `${host}:${port}` }: Settings): Promise<Server> {
  const shared = redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress,
    selectProcessIdToCreateRoom,
  };
  const server = new Server({ transport: new WebSocketTransport(), greet: false, ...shared });
  server.define("bots", BotRoom);
  await server.listen(port, host);
  return server;
}
