// npm run rooms -- [--port 2567] [--host 127.0.0.1] [--redis URL] [--public-address HOST:PORT]
import { parseArgs } from "node:util";
import { startServer } from "./server.ts";

const { values } = parseArgs({
  options: {
    host: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "2567" },
    redis: { type: "string" },
    "public-address": { type: "string" },
  },
});
const { host, port, redis, "public-address": publicAddress } = values;

await startServer({ host, port: Number(port), redis, publicAddress });
console.log(`Serving rooms named "bots" at ws://${host}:${port}`);
