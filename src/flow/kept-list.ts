import { FIRST } from "../../assembly/primitives/list.ts";
import { Resident } from "../runtime/backend/resident.ts";

/** A kernel's list that is kept between calls. */
export class KeptList {
  resident = new Resident(Float64Array.of(FIRST, FIRST));

  get end(): number {
    return this.resident.array[0];
  }

  /** Replaces the values from `at` on. */
  write(at: number, values: ArrayLike<number>): void {
    const end = at + values.length;
    if (end > this.resident.array.length) {
      const larger = new Float64Array(Math.ceil(1.5 * end));
      larger.set(this.resident.array.subarray(0, at));
      larger[1] = larger.length;
      this.resident = new Resident(larger);
    }
    const { resident } = this;
    resident.array.set(values, at);
    resident.array[0] = end;
    resident.touch(0, 1);
    resident.touch(at, end);
  }
}
