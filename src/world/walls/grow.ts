import { type KernelArray, Resident } from "../../runtime/backend/resident.ts";

/** The array, or a copy that is at least `length` long. A copy of one in use has room to spare, so growing is linear. */
export function grown<T extends KernelArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length + (array.length >> 1));
  larger.set(array);
  return larger;
}

/** As `grown`. The copy is a new resident, which those who mirror it take whole. */
export function grownResident<T extends KernelArray>(resident: Resident<T>, length: number): Resident<T> {
  return resident.array.length >= length ? resident : new Resident(grown(resident.array, length));
}
