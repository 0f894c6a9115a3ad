import type { EdgeSink } from "./trace.ts";

/** Where the edges on one line start and end, along it. */
interface Line {
  readonly starts: number[];
  readonly ends: number[];
}

/** Sums a line's edges: each start adds 1 from there on and each end takes 1, whichever way the edge runs. */
function sumEdges(line: Line, emit: (from: number, to: number) => void): void {
  const [starts, ends] = [line.starts, line.ends].map((places) => Float64Array.from(places).sort());
  for (let start = 0, end = 0, from = 0, sum = 0; start < starts.length || end < ends.length; ) {
    const at = Math.min(starts[start] ?? Infinity, ends[end] ?? Infinity);
    while (starts[start] === at) start++;
    while (ends[end] === at) end++;
    if (start - end === sum) continue;
    for (; sum > 0; sum--) emit(from, at);
    for (; sum < 0; sum++) emit(at, from);
    sum = start - end;
    from = at;
  }
}

/**
 * Joins outlines that abut. Of level and upright edges of one kind, those that face each other cancel, and those that
 * follow each other merge. No winding number changes.
 */
export class Seams {
  /** For each kind, its level lines by y and then its upright ones by x. */
  private readonly lines = Array.from({ length: 16 }, () => new Map<number, Line>());

  /** Takes an edge, unless it is slanted. */
  take(x1: number, y1: number, x2: number, y2: number, kind: number): boolean {
    if (y1 === y2) this.add(2 * kind, y1, x1, x2);
    else if (x1 === x2) this.add(2 * kind + 1, x1, y1, y2);
    return y1 === y2 || x1 === x2;
  }

  join(emit: EdgeSink): void {
    for (const [family, lines] of this.lines.entries()) {
      const kind = family >> 1;
      // In order, so that the result does not depend on how a file cut its layers into chunks.
      for (const [at, line] of [...lines].sort(([a], [b]) => a - b)) {
        sumEdges(line, (from, to) => (family & 1 ? emit(at, from, at, to, kind) : emit(from, at, to, at, kind)));
      }
    }
  }

  private add(family: number, at: number, start: number, end: number): void {
    const line = this.lines[family].get(at);
    if (line) {
      line.starts.push(start);
      line.ends.push(end);
    } else this.lines[family].set(at, { starts: [start], ends: [end] });
  }
}
