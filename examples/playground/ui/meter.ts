import type { Backend } from "../scene.ts";
import { COLOURS, faded } from "../view/palette.ts";

const FRAMES_SHOWN = 140;
const FRAMES_AVERAGED = 60;
const FRAME_AT_60_HZ = 1000 / 60;
const INKS = { wasm: COLOURS.blue, js: COLOURS.caution };

/** Milliseconds spent in the library, frame by frame. */
export class Meter {
  private frames: { time: number; backend: Backend }[] = [];
  private spent = 0;

  time<Result>(call: () => Result): Result {
    const start = performance.now();
    const result = call();
    this.charge(performance.now() - start);
    return result;
  }

  charge(milliseconds: number): void {
    this.spent += milliseconds;
  }

  endFrame(backend: Backend): void {
    this.frames.push({ time: this.spent, backend });
    if (this.frames.length > FRAMES_SHOWN) this.frames.shift();
    this.spent = 0;
  }

  reset(): void {
    this.frames = [];
  }

  /** Over the latest frames on that backend; undefined if there are none. */
  mean(backend: Backend): number | undefined {
    const recent = this.frames.filter((frame) => frame.backend === backend).slice(-FRAMES_AVERAGED);
    return recent.length > 0 ? recent.reduce((sum, { time }) => sum + time, 0) / recent.length : undefined;
  }

  /** A bar for each frame, in its backend's colour. The scale leaves the tallest few out. */
  paint(canvas: HTMLCanvasElement): void {
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    const times = this.frames.map(({ time }) => time).sort((a, b) => a - b);
    const top = 2 ** Math.ceil(Math.log2(Math.max(1.3 * (times[Math.floor(0.95 * times.length)] ?? 0), 0.25)));
    const bar = width / FRAMES_SHOWN;
    for (const [k, { time, backend }] of this.frames.entries()) {
      context.fillStyle = faded(INKS[backend], 0.75);
      context.fillRect(width - (this.frames.length - k) * bar, height, 0.8 * bar, -1 - (height * time) / top);
    }
    context.font = "10px Inter, system-ui, sans-serif";
    context.fillStyle = COLOURS.muted;
    context.fillText(`${top} ms`, 5, 12);
    if (top < FRAME_AT_60_HZ) return;
    const line = height * (1 - FRAME_AT_60_HZ / top);
    context.fillStyle = COLOURS.white;
    context.fillRect(0, line, width, 0.5);
    context.fillText("60 Hz", width - 33, line - 3);
  }
}
