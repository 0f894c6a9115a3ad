import type { Point } from "dodgekit";

export type Box = readonly [minX: number, minY: number, maxX: number, maxY: number];

/** Pixels left free round a fitted box: at the sides, and above and below for the legend and the toolbars. */
const [SIDE_PAD, END_PAD] = [14, 58];
const MOST_PIXELS_PER_UNIT = 120;

/** Maps the scene's units to CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels per unit. */
  scale = 1;
  /** The place in the middle of the screen. */
  x = 0;
  y = 0;
  world: Box = [0, 0, 1, 1];
  /** What is kept in view as the screen changes size, until the visitor pans or zooms. */
  private fitted: Box | undefined;

  /** Device pixels per CSS pixel. More than 2 would cost fill rate and show nothing. */
  get density(): number {
    return Math.min(devicePixelRatio, 2);
  }

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    if (this.fitted) this.fit(this.fitted);
  }

  fit(box: Box): void {
    this.fitted = box;
    this.scale = this.scaleToFit(box);
    this.x = (box[0] + box[2]) / 2;
    this.y = (box[1] + box[3]) / 2;
  }

  toWorld({ x, y }: Point): Point {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y + (y - this.height / 2) / this.scale };
  }

  /** Zooms by `factor`, and brings what was under the pixel `from` to the pixel `to`. */
  move(from: Point, to: Point, factor: number): void {
    const anchor = this.toWorld(from);
    this.fitted = undefined;
    const [minX, minY, maxX, maxY] = this.world;
    this.scale = Math.min(Math.max(this.scale * factor, this.scaleToFit(this.world)), MOST_PIXELS_PER_UNIT);
    this.x = Math.min(Math.max(anchor.x - (to.x - this.width / 2) / this.scale, minX), maxX);
    this.y = Math.min(Math.max(anchor.y - (to.y - this.height / 2) / this.scale, minY), maxY);
  }

  zoom(factor: number): void {
    const middle = { x: this.width / 2, y: this.height / 2 };
    this.move(middle, middle, factor);
  }

  private scaleToFit([minX, minY, maxX, maxY]: Box): number {
    const width = Math.max(this.width - 2 * SIDE_PAD, 1);
    const height = Math.max(this.height - 2 * END_PAD, 0.75 * this.height);
    return Math.min(width / (maxX - minX), height / (maxY - minY));
  }
}
