/** A row, or a table of columns. */
export type Columns = Readonly<Record<string, unknown>>;

/** Each case is a call site of its own, which engines make several times faster than one `row[name]` for all. */
export function fieldOf(row: Columns, name: string): unknown {
  switch (name) {
    case "x":
      return row.x;
    case "y":
      return row.y;
    case "vx":
      return row.vx;
    case "vy":
      return row.vy;
    case "radius":
      return row.radius;
    case "maxSpeed":
      return row.maxSpeed;
    case "preferredVx":
      return row.preferredVx;
    case "preferredVy":
      return row.preferredVy;
    case "team":
      return row.team;
    case "start":
      return row.start;
    case "end":
      return row.end;
    case "dx":
      return row.dx;
    case "dy":
      return row.dy;
    case "range":
      return row.range;
    default:
      return row[name];
  }
}
