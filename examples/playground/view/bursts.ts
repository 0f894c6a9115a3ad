import type { Point } from "dodgekit";
import { faded } from "./palette.ts";
import type { Pen } from "./pen.ts";

const FRAMES = 24;
/** Only the latest are kept: a rout of 50,000 would otherwise spend its time on drawing them. */
const MOST = 300;

/** Rings that spread from where hits landed. */
export class Bursts {
  private list: (Point & { radius: number; colour: string; age: number })[] = [];

  add({ x, y }: Point, radius: number, colour: string): void {
    this.list.push({ x, y, radius, colour, age: 0 });
  }

  step(): void {
    this.list = this.list.filter((burst) => ++burst.age < FRAMES).slice(-MOST);
  }

  paint(pen: Pen): void {
    for (const burst of this.list) {
      const left = 1 - burst.age / FRAMES;
      pen.ring(burst, burst.radius * (1 - 0.8 * left * left), [faded(burst.colour, left), 0.5 + 2.5 * left]);
    }
  }
}
