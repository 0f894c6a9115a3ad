import { STRIDE } from "../../assembly/escape/query.ts";

/** The most cells times steps in one search. Each takes a bit of memory. */
const LARGEST_SEARCH = 2 ** 30;
/** A search this small is cheap, so failing at one spacing goes on to the next while under it. */
const SMALL_SEARCH = 2 ** 24;
/** Among shapes cells are tested one by one, and not 128 at a time. */
const SMALL_SEARCH_AMONG_SHAPES = 2 ** 20;
/** By default the run of a whole horizon is at least this many cells long. */
const LEAST_RUN = 40;
/** With no radius to go by, this many. */
const POINT_RUN = 200;

/** What a search has to cover: the box that the agent's centre can reach, and how far it can run. */
export interface Scope {
  readonly width: number;
  readonly height: number;
  readonly travel: number;
}

export function stepsAt(scope: Scope, cell: number): number {
  return Math.ceil(scope.travel / cell / STRIDE);
}

/** Cells times steps, with the grid's padding and its working planes. */
function sizeAt(scope: Scope, cell: number): number {
  return (scope.width / cell + 48) * (scope.height / cell + 32) * (stepsAt(scope, cell) + 10);
}

/** The least spacing of two significant digits, above `cell`, at which the search is within `size`. */
function fittingCell(scope: Scope, cell: number, size: number): number {
  let fitting = Math.max(cell, scope.travel / size);
  while (sizeAt(scope, Number(fitting.toPrecision(2))) > size) fitting *= 1.005;
  return Number(fitting.toPrecision(2));
}

export function defaultCell(scope: Scope, radius: number): number {
  const cell = radius > 0 ? Math.min(radius / 2, scope.travel / LEAST_RUN) : scope.travel / POINT_RUN;
  // An eighth of the limit leaves room for the second try, at half the spacing.
  return sizeAt(scope, cell) > LARGEST_SEARCH ? fittingCell(scope, cell, LARGEST_SEARCH / 8) : cell;
}

/** The spacings to try until one finds an escape: `cell`, its half, and further halves while they are cheap. */
export function spacings(scope: Scope, cell: number, shaped: boolean): number[] {
  if (sizeAt(scope, cell) > LARGEST_SEARCH) {
    throw new RangeError(
      `options.cell of ${cell} makes a search of more than 2^30 cells times steps; ` +
        `use a cell of ${fittingCell(scope, cell, LARGEST_SEARCH)} or more, a shorter horizon or tighter bounds`,
    );
  }
  const cells = [Math.min(cell, scope.travel / STRIDE)];
  for (let finer = cells[0] / 2, most = LARGEST_SEARCH; sizeAt(scope, finer) <= most; finer /= 2) {
    cells.push(finer);
    most = shaped ? SMALL_SEARCH_AMONG_SHAPES : SMALL_SEARCH;
  }
  return cells;
}
