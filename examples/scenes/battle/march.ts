// Both teams march from flag to flag, and so keep meeting. The flags come in a few sets, with a field for each, which
// leads to the nearest of its set. A unit that gets there takes up another field. No flag moves, so no field is remade.
import { type Arena, FlowField, type Point } from "dodgekit";
import type { Random } from "../random.ts";
import { STEP } from "../storm.ts";
import type { Army, Post } from "./army.ts";
import { SQUAD_SIZE } from "./battlefield.ts";

/** A frame steers the units of one set. It is prime, so that every stride goes through them all. */
const SETS = 5;
const UNITS_PER_FLAG = 25;
const MARCH_SPEED = 3;
/** A unit with so short a walk left has reached its flag. */
export const REACHED = 2.5;
const OPTIONS = { step: SETS * STEP, settle: false };

/** The units of one size. Tanks have fields of their own, or infantry would keep to the ways that a tank fits through. */
interface Corps {
  radius: number;
  units: Int32Array;
}

/** Camps, by lot. Where there are fewer camps than sets, some are in several. */
function plantFlags(posts: readonly Post[], random: Random): Point[][] {
  const lots = posts.filter((_, unit) => unit % SQUAD_SIZE === 0).map(({ x, y }) => ({ x, y, lot: random() }));
  lots.sort((a, b) => a.lot - b.lot);
  const length = Math.max(Math.round(posts.length / (SETS * UNITS_PER_FLAG)), 1);
  return Array.from({ length: SETS }, (_, set) =>
    Array.from({ length }, (_, k) => lots[(set + SETS * k) % lots.length]),
  );
}

export class March {
  readonly flags: Point[][];
  /** The set that each unit makes for. */
  readonly objective: Uint8Array;
  /** How many times a unit has walked to a flag. */
  arrivals = 0;
  /** How many sets it moves on by at a flag. A squad shares that, and so keeps together. */
  private readonly stride: Uint8Array;
  private readonly underWay: Uint8Array;
  private readonly army: Army;
  private readonly corps: Corps[];
  /** By corps, then by set. A field belongs to its arena. */
  private readonly fields = new WeakMap<Arena, FlowField[][]>();
  private readonly rows: Int32Array;
  private readonly remaining: Float64Array;

  constructor(army: Army, posts: readonly Post[], random: Random) {
    const { count } = army;
    this.army = army;
    this.flags = plantFlags(posts, random);
    this.objective = new Uint8Array(count);
    this.stride = new Uint8Array(count);
    this.underWay = new Uint8Array(count);
    for (let first = 0; first < count; first += SQUAD_SIZE) {
      this.objective.fill(random(0, SETS), first, first + SQUAD_SIZE);
      this.stride.fill(random(1, SETS), first, first + SQUAD_SIZE);
    }
    const all = Int32Array.from(army.radius.keys());
    this.corps = [...new Set(army.radius)].map((radius) => ({
      radius,
      units: all.filter((unit) => army.radius[unit] === radius),
    }));
    this.rows = new Int32Array(count);
    this.remaining = new Float64Array(count);
  }

  /** Makes an arena's fields. A field finds its ways when it is first asked, which is best done while a level loads. */
  survey(arena: Arena): FlowField[][] {
    const fields = this.corps.map(({ radius }) => this.flags.map((flags) => new FlowField(arena, flags, { radius })));
    for (const field of fields.flat()) field.steer([{ ...this.flags[0][0], radius: 0, maxSpeed: 0 }]);
    this.fields.set(arena, fields);
    return fields;
  }

  /** Sets the preferred velocities of those whose turn it is, but for any with an errand of their own. */
  steer(arena: Arena, frame: number, errands: ReadonlyMap<number, unknown>): void {
    const { army, objective, stride, underWay, remaining } = this;
    const { preferredVx, preferredVy } = army;
    const fields = this.fields.get(arena) ?? this.survey(arena);
    const set = frame % SETS;
    for (const [k, { units }] of this.corps.entries()) {
      const rows = this.boundFor(set, units, errands);
      // The results go in the table's own columns, so the rows that are not listed keep theirs.
      fields[k][set].steer({ ...army, maxSpeed: MARCH_SPEED, rows }, OPTIONS, { preferredVx, preferredVy, remaining });
      for (let row = 0; row < rows.length; row++) {
        const unit = rows[row];
        const isThere = remaining[unit] < REACHED;
        if (isThere && underWay[unit]) this.arrivals++;
        // One that is shut out tries the next set too.
        underWay[unit] = isThere || remaining[unit] === Infinity ? 0 : 1;
        if (!underWay[unit]) objective[unit] = (set + stride[unit]) % SETS;
      }
    }
  }

  private boundFor(set: number, units: Int32Array, errands: ReadonlyMap<number, unknown>): Int32Array {
    const { objective, rows } = this;
    let count = 0;
    for (let k = 0; k < units.length; k++) {
      if (objective[units[k]] === set && !errands.has(units[k])) rows[count++] = units[k];
    }
    return rows.subarray(0, count);
  }
}
