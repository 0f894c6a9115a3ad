import { addComponent, addEntity, createWorld, query, type World } from "bitecs";
import { Arena } from "dodgekit";

const column = (): Float32Array => new Float32Array(10_000);
export const Body = { x: column(), y: column(), vx: column(), vy: column(), radius: column() };
export const Dodger = { maxSpeed: column(), preferredVx: column(), preferredVy: column() };
export const Bullet = {};

export const world: World = createWorld();
const arena = new Arena();
// Not Body's own vx and vy: rows that are not listed get 0, which would stop every bullet.
const moves = { vx: column(), vy: column() };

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
  for (const entity of dodgers) {
    Body.vx[entity] = moves.vx[entity];
    Body.vy[entity] = moves.vy[entity];
  }
}

export function moveSystem(step: number): void {
  for (const entity of query(world, [Body])) {
    Body.x[entity] += Body.vx[entity] * step;
    Body.y[entity] += Body.vy[entity] * step;
  }
}
