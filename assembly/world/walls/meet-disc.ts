// The probe's disc against walls.
import { discToSegment } from "../../geometry/segment.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { meetRay, offer } from "./meet.ts";
import { Hit, Probe, Walls } from "./state.ts";

/**
 * A bit for each item from `from` up to `to`, but for walls that lie wholly to one side of the disc's track, behind it
 * or past its limit, and for the wall that it has hit.
 */
export function siftItems(from: i32, to: i32): i32 {
  const items = Walls.items;
  const segments = Walls.segments;
  const x = Probe.x;
  const y = Probe.y;
  const dx = Probe.dx;
  const dy = Probe.dy;
  const speed = Probe.speed;
  const end = Probe.limit * speed * speed;
  let near = 0;
  for (let k = from; k < to; k++) {
    const at = 4 * items[k];
    if (at >= 0) {
      if (items[k] === Hit.wall) continue;
      const ax = segments[at] - x;
      const ay = segments[at + 1] - y;
      const bx = segments[at + 2] - x;
      const by = segments[at + 3] - y;
      const reach = (Probe.radius + BLUR * (Math.abs(ax) + Math.abs(ay) + Math.abs(bx) + Math.abs(by))) * speed;
      const sideA = dx * ay - dy * ax;
      const sideB = dx * by - dy * bx;
      if ((Number(sideA > reach) & Number(sideB > reach)) | (Number(sideA < -reach) & Number(sideB < -reach))) continue;
      const alongA = dx * ax + dy * ay;
      const alongB = dx * bx + dy * by;
      if ((alongA < -reach && alongB < -reach) || (alongA > end + reach && alongB > end + reach)) continue;
    }
    near |= 1 << (k - from);
  }
  return near;
}

export function meetDisc(wall: i32): void {
  const segments = Walls.segments;
  const at = 4 * wall;
  const sizeX = Math.abs(Probe.x - segments[at]) + Math.abs(Probe.x - segments[at + 2]);
  const sizeY = Math.abs(Probe.y - segments[at + 1]) + Math.abs(Probe.y - segments[at + 3]);
  // One too small to tell from rounding must still not pass through.
  if (Probe.radius <= SLACK * (sizeX + sizeY)) meetRay(wall);
  if (Probe.radius === 0) return;
  const time = discToSegment(segments, at, Probe.x, Probe.y, Probe.dx, Probe.dy, Probe.radius);
  if (time < Infinity) offer(wall, time);
}
