import { addComponent, addEntity, createWorld, query, removeEntity, type World } from "bitecs";
import { Arena, type Contacts, findContacts } from "dodgekit";

const column = (): Float32Array => new Float32Array(10_000);
export const Body = { x: column(), y: column(), vx: column(), vy: column(), radius: column() };
export const Dodger = { maxSpeed: column(), preferredVx: column(), preferredVy: column(), wounds: column() };
export const Bullet = {};

export const world: World = createWorld();
const arena = new Arena();
// Results go straight into Body's own columns. Rows that are not listed, such as the bullets', are left alone.
const moves = { vx: Body.vx, vy: Body.vy };
let contacts: Contacts | undefined;

export function spawn(kind: object, x: number, y: number, radius: number): number {
  const entity = addEntity(world);
  addComponent(world, entity, Body);
  addComponent(world, entity, kind);
  // bitECS hands out a dead entity's number again, with all that it left in the columns.
  for (const values of [...Object.values(Body), ...Object.values(Dodger)]) values[entity] = 0;
  [Body.x[entity], Body.y[entity], Body.radius[entity]] = [x, y, radius];
  return entity;
}

export function dodgeSystem(step: number): void {
  // The components are the table and the query is its rows. Whatever dead entities left behind is not read.
  const dodgers = query(world, [Body, Dodger]);
  const bullets = query(world, [Body, Bullet]);
  arena.dodge({ ...Body, ...Dodger, rows: dodgers }, { ...Body, rows: bullets }, { step }, moves);
}

/** Runs before the move, and sweeps the whole step, so that no bullet jumps over a body. */
export function hitSystem(step: number): void {
  const dodgers = { ...Body, rows: query(world, [Body, Dodger]) };
  const bullets = { ...Body, rows: query(world, [Body, Bullet]) };
  contacts = findContacts(arena, dodgers, bullets, { horizon: step, first: "threat" }, contacts);
  for (let k = 0; k < contacts.count; k++) {
    Dodger.wounds[contacts.body[k]]++;
    removeEntity(world, contacts.threat[k]);
  }
}

export function moveSystem(step: number): void {
  for (const entity of query(world, [Body])) {
    Body.x[entity] += Body.vx[entity] * step;
    Body.y[entity] += Body.vy[entity] * step;
  }
}
