import type { Point } from "dodgekit";
import type { Box, Camera } from "./camera.ts";
import { COLOURS } from "./palette.ts";
import { apart } from "./points.ts";

/** A line's colour, its width in pixels (default 1.5), and whether it is dashed. */
export type Ink = [colour: string, width?: number, dashed?: "dashed"];

/** x, y pairs from two columns. */
export const zip = ({ x, y }: Record<"x" | "y", ArrayLike<number>>): number[] =>
  Array.from(x).flatMap((value, k) => [value, y[k]]);

/** Draws on a 2D canvas, with places in the scene's units and with widths and text in pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  private readonly camera: Camera;

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.camera = camera;
  }

  /** The length of one pixel. */
  get pixel(): number {
    return 1 / this.camera.scale;
  }

  clear(): void {
    const { context } = this;
    const { width, height, scale, x, y, density } = this.camera;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.transform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
    context.lineCap = context.lineJoin = "round";
  }

  stroke(path: Path2D, [colour, width = 1.5, dashed]: Ink): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * this.pixel;
    this.context.setLineDash(dashed ? [4 * this.pixel, 6 * this.pixel] : []);
    this.context.stroke(path);
  }

  fill(path: Path2D, colour: string | CanvasGradient, rule: CanvasFillRule = "nonzero"): void {
    this.context.fillStyle = colour;
    this.context.fill(path, rule);
  }

  /** Through x, y pairs. */
  line(points: ArrayLike<number>, ink: Ink): void {
    this.stroke(through(points), ink);
  }

  polygon(points: ArrayLike<number>, colour: string | CanvasGradient): void {
    this.fill(through(points), colour);
  }

  box([minX, minY, maxX, maxY]: Box, colour: string | CanvasGradient): void {
    this.polygon([minX, minY, maxX, minY, maxX, maxY, minX, maxY], colour);
  }

  /** From one colour at `top` to another at `bottom`. */
  gradient(top: number, bottom: number, from: string, to: string): CanvasGradient {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    gradient.addColorStop(0, from);
    gradient.addColorStop(1, to);
    return gradient;
  }

  /** A floor ruled in squares, with a border. */
  floor(box: Box, square: number): void {
    const [minX, minY, maxX, maxY] = box;
    this.box(box, COLOURS.floor);
    for (let x = minX + square; x < maxX; x += square) this.line([x, minY, x, maxY], [COLOURS.grid, 1]);
    for (let y = minY + square; y < maxY; y += square) this.line([minX, y, maxX, y], [COLOURS.grid, 1]);
    this.line([minX, minY, maxX, minY, maxX, maxY, minX, maxY, minX, minY], ["#2c3b61"]);
  }

  ring({ x, y }: Point, radius: number, ink: Ink): void {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.stroke(path, ink);
  }

  arrow(from: Point, to: Point, ink: Ink): void {
    const length = apart(from, to);
    if (length < 3 * this.pixel) return;
    const [ux, uy] = [to.x - from.x, to.y - from.y].map((side) => (side / length) * 4 * this.pixel);
    this.line([from.x, from.y, to.x, to.y], ink);
    this.line(
      [to.x - 1.6 * ux - uy, to.y - 1.6 * uy + ux, to.x, to.y, to.x - 1.6 * ux + uy, to.y - 1.6 * uy - ux],
      [ink[0], ink[1]],
    );
  }

  text(text: string, { x, y }: Point, colour: string, align: CanvasTextAlign = "center"): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(this.pixel, this.pixel);
    context.font = "600 11px Inter, system-ui, sans-serif";
    context.textAlign = align;
    context.textBaseline = "middle";
    context.fillStyle = colour;
    context.fillText(text, 0, 0);
    context.restore();
  }
}

function through(points: ArrayLike<number>): Path2D {
  const path = new Path2D();
  for (let k = 0; k < points.length; k += 2) path.lineTo(points[k], points[k + 1]);
  return path;
}
