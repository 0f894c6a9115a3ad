import assert from "node:assert/strict";
import { test } from "node:test";
import { Object3D, Vector3 } from "three";
import { BLAST_RADIUS, type Flier, fly, lob, walk } from "../three.ts";

const STEP = 1 / 60;
const MORTAR = new Vector3(0, 2, 0);
const START = new Vector3(10, 0, -25);
const HEADING = new Vector3(1, 0, 2);

test("a lob rises, and comes down on the ground where its target will be", () => {
  const shell = lob(MORTAR, START, HEADING);
  assert.ok(shell);
  assert.ok(shell.impact.distanceTo(START.clone().addScaledVector(HEADING, shell.fuse)) < 1e-9);
  const points = shell.trail.geometry.getAttribute("position");
  const pointAt = (k: number): Vector3 => new Vector3().fromBufferAttribute(points, k);
  assert.ok(pointAt(0).distanceTo(MORTAR) < 1e-4);
  assert.ok(pointAt(points.count >> 1).y > 15);
  assert.ok(pointAt(points.count - 1).distanceTo(shell.impact) < 1e-4);
});

test("there is no lob out of range", () => {
  assert.equal(lob(MORTAR, new Vector3(100, 0, 0), HEADING), null);
});

test("the target stays on the ground and is clear of the blast", () => {
  const unit = new Object3D();
  unit.position.copy(START);
  const shell = lob(MORTAR, START, HEADING);
  assert.ok(shell);
  while (shell.fuse > -0.2) {
    if (shell.fuse <= 0) assert.ok(unit.position.distanceTo(shell.impact) > BLAST_RADIUS + 0.5);
    assert.deepEqual(walk([unit], HEADING, [shell], STEP), []);
  }
  assert.equal(unit.position.y, 0);
  assert.ok(unit.position.z > START.z + 2);
});

test("one that has no time to leave is caught", () => {
  const [near, far] = [new Object3D(), new Object3D()];
  const shell = lob(MORTAR, START, HEADING);
  assert.ok(shell);
  near.position.copy(shell.impact);
  assert.deepEqual(walk([far, near], HEADING, [{ ...shell, fuse: STEP / 2 }], STEP), [near]);
});

/** A drone cruises along x, into a level row of bolts that is too wide to fly round. */
function raid(distance: number): { hits: number; heights: number[]; drone: Flier } {
  const cruise = new Vector3(4, 0, 0);
  const drone = { position: new Vector3(0, 0.6, 0), velocity: cruise.clone(), radius: 0.5 };
  const bolts = Array.from({ length: 41 }, (_, k) => {
    return { position: new Vector3(distance, 0.6, k - 20), velocity: new Vector3(-20, 0, 0), radius: 0.2 };
  });
  const heights: number[] = [];
  let hits = 0;
  for (let frame = 0; frame < 120; frame++) {
    hits += fly([drone], cruise, bolts, STEP).length;
    heights.push(drone.position.y);
  }
  return { hits, heights, drone };
}

test("a drone climbs over bolts that it cannot fly round or under, and cruises on", () => {
  const { hits, heights, drone } = raid(20);
  assert.equal(hits, 0);
  assert.ok(Math.max(...heights) > 1.05 && Math.min(...heights) >= 0.5);
  assert.ok(drone.position.x > 6);
});

test("from close by they hit it, for it takes time to gather speed", () => {
  assert.ok(raid(3).hits > 0);
});
