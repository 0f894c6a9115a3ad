// A user's program in CommonJS, compiled against the installed package.
import dodgekit = require("dodgekit");
import pool = require("dodgekit/pool");

const arena = new dodgekit.Arena();
const crew: pool.Pool = new pool.Pool(arena, { threads: 2 });

export = crew.ready().then(() => [arena.backend, crew.threads]);
