// Clients for the load run: each makes a room, and runs about in it firing. Its arguments are a URL and a count.
import { Client } from "colyseus.js";

const [url, count] = process.argv.slice(2);
const anyWay = () => ({ x: 2 * Math.random() - 1, y: 2 * Math.random() - 1 });

for (let k = 0; k < Number(count); k++) {
  const room = await new Client(url).create("bots");
  setInterval(() => room.send("move", anyWay()), 500);
  setInterval(() => room.send("fire", { x: 1, y: anyWay().y / 3 }), 300);
}
console.log("Playing");
