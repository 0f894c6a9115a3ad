// A copy of a world's arrays as they stood at some call, kept up by the ranges that have changed.
import { type KernelArray, Resident } from "../runtime/backend/resident.ts";

export type Mirror = Record<string, Resident>;

/** For each array that has changed: a new one, or pieces to write over the old at their indices. It can be posted. */
export type Patch = Record<string, KernelArray | [at: number, piece: KernelArray][]>;

function piecesSince(resident: Resident, revision: number): [at: number, piece: KernelArray][] {
  const changes = resident.changesSince(revision);
  return Array.from({ length: changes.length / 2 }, (_, k) => {
    return [changes[2 * k], resident.array.slice(changes[2 * k], changes[2 * k + 1])];
  });
}

/** Remembers what one mirror has been sent. */
export class Patcher {
  private readonly sent = new Map<string, { resident: Resident; revision: number }>();

  /** What brings that mirror up to `arrays`. It shares no memory with them. */
  patchTo(arrays: Mirror): Patch {
    const patch: Patch = {};
    for (const [name, resident] of Object.entries(arrays)) {
      const last = this.sent.get(name);
      if (last?.resident !== resident) patch[name] = resident.array.slice();
      else if (last.revision !== resident.revision) patch[name] = piecesSince(resident, last.revision);
      else continue;
      this.sent.set(name, { resident, revision: resident.revision });
    }
    return patch;
  }
}

export function applyPatch(mirror: Mirror, patch: Patch): void {
  for (const [name, change] of Object.entries(patch)) {
    if (!Array.isArray(change)) {
      mirror[name] = new Resident(change);
      continue;
    }
    for (const [at, piece] of change) {
      mirror[name].array.set(piece, at);
      mirror[name].touch(at, at + piece.length);
    }
  }
}
