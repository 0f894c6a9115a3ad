import assert from "node:assert/strict";
import { test } from "node:test";
import { Object3D, Vector3 } from "three";
import { BLAST_RADIUS, lob, walk } from "../three.ts";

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
    walk([unit], HEADING, [shell], STEP);
  }
  assert.equal(unit.position.y, 0);
  assert.ok(unit.position.z > START.z + 2);
});
