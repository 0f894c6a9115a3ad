/** Takes an edge of an outline, whose inside is on the side that its direction turns to, and what it stops. */
export type EdgeSink = (x1: number, y1: number, x2: number, y2: number, kind: number) => void;

/**
 * Walks the lines between `count` ranks of cells, which are `length` long. Cell k of rank r is `r * across + k * along`.
 * A run goes forwards if its cells come after the line, and else backwards.
 */
function traceLines(
  kinds: Uint8Array,
  [count, across]: [number, number],
  [length, along]: [number, number],
  emit: (line: number, from: number, to: number, kind: number) => void,
): void {
  for (let line = 0; line <= count; line++) {
    let [forwards, forwardsFrom, backwards, backwardsFrom] = [0, 0, 0, 0];
    for (let k = 0, cell = line * across; k <= length; k++, cell += along) {
      let before = k < length && line > 0 ? kinds[cell - across] : 0;
      let after = k < length && line < count ? kinds[cell] : 0;
      if (before === after) before = after = 0;
      if (after !== forwards) {
        if (forwards !== 0) emit(line, forwardsFrom, k, forwards);
        forwards = after;
        forwardsFrom = k;
      }
      if (before !== backwards) {
        if (backwards !== 0) emit(line, k, backwardsFrom, backwards);
        backwards = before;
        backwardsFrom = k;
      }
    }
  }
}

/** Outlines the cells of each kind above 0, in units of cells, with straight runs merged. Outside the grid is empty. */
export function traceCells(kinds: Uint8Array, columns: number, emit: EdgeSink): void {
  if (kinds.length === 0) return;
  const rows = kinds.length / columns;
  traceLines(kinds, [rows, columns], [columns, 1], (y, from, to, kind) => emit(from, y, to, y, kind));
  traceLines(kinds, [columns, 1], [rows, columns], (x, from, to, kind) => emit(x, to, x, from, kind));
}
