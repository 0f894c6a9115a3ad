import assert from "node:assert/strict";
import { test } from "node:test";
import { query, removeEntity } from "bitecs";
import { Body, Bullet, Dodger, dodgeSystem, hitSystem, moveSystem, spawn, world } from "../bitecs.ts";

const STEP = 1 / 60;
const PAIRS = 50;

/** Walks dodgers into a bullet each, with a dead entity between every two, and counts those that are touched. */
function play(systems: ((step: number) => void)[]): { touched: number; dodgers: number[]; bullets: number[] } {
  for (const entity of [...query(world, [Body])]) removeEntity(world, entity);
  const dodgers: number[] = [];
  const bullets: number[] = [];
  const dead: number[] = [];
  for (let k = 0; k < PAIRS; k++) {
    dodgers.push(spawn(Dodger, 0, 5 * k, 0.5));
    dead.push(spawn(Dodger, NaN, NaN, -1));
    bullets.push(spawn(Bullet, 12, 5 * k, 0.2));
    Dodger.maxSpeed[dodgers[k]] = 4;
    Dodger.preferredVx[dodgers[k]] = 2;
    Body.vx[bullets[k]] = -10;
  }
  for (const entity of dead) removeEntity(world, entity);
  const touched = new Set<number>();
  for (let frame = 0; frame < 120; frame++) {
    for (const system of systems) system(STEP);
    for (const a of dodgers) {
      if (bullets.some((b) => Math.hypot(Body.x[a] - Body.x[b], Body.y[a] - Body.y[b]) <= 0.7)) touched.add(a);
    }
  }
  return { touched: touched.size, dodgers, bullets };
}

test("without the dodge system every entity is hit", () => {
  assert.equal(play([moveSystem]).touched, PAIRS);
});

test("each hit is counted once, and spends its bullet", () => {
  const { dodgers } = play([hitSystem, moveSystem]);
  assert.deepEqual(new Set(dodgers.map((entity) => Dodger.wounds[entity])), new Set([1]));
  assert.equal(query(world, [Bullet]).length, 0);
});

test("with the dodge system none is, they keep walking, and the bullets fly on", () => {
  const { touched, dodgers, bullets } = play([dodgeSystem, hitSystem, moveSystem]);
  assert.equal(touched, 0);
  assert.ok(dodgers.every((entity) => Body.x[entity] > 3 && Dodger.wounds[entity] === 0));
  assert.ok(bullets.every((entity) => Math.abs(Body.x[entity] + 8) < 1e-3));
});

test("an entity that takes a dead one's number does not walk off with its velocity", () => {
  const [walker] = play([dodgeSystem, moveSystem]).dodgers;
  removeEntity(world, walker);
  const idler = spawn(Dodger, 0, -50, 0.5);
  Dodger.maxSpeed[idler] = 4;
  for (const system of [dodgeSystem, moveSystem]) system(STEP);
  assert.equal(idler, walker);
  assert.deepEqual([Body.x[idler], Body.y[idler]], [0, -50]);
});
