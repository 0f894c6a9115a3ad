import type { WriteStream } from "node:tty";

const WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

/** A bar that redraws itself in place on a terminal, and writes nothing to a pipe or a file. */
export class Progress {
  private readonly stream: WriteStream;
  private shown = "";

  constructor(stream: WriteStream) {
    this.stream = stream;
  }

  show(share: number, label: string): void {
    const filled = Math.floor(WIDTH * share);
    const percent = `${Math.floor(100 * share)}%`.padStart(4);
    const line = `${"█".repeat(filled)}${"░".repeat(WIDTH - filled)} ${percent}  ${label}`;
    // A line that wraps cannot be redrawn.
    this.draw(line.slice(0, (this.stream.columns || 80) - 1));
  }

  clear(): void {
    this.draw("");
  }

  private draw(line: string): void {
    if (this.stream.isTTY && line !== this.shown) this.stream.write(CLEAR_LINE + line);
    this.shown = line;
  }
}
