// Where no agent can overtake, a best assignment keeps the agents' order, and aligning the two sequences finds it. That
// takes a step for each pair; the general method is at its slowest here, since a line is full of ties.
import type { Claim } from "./places.ts";

/** A claim, and where the agent ends up if its group queues leftwards or rightwards. */
export interface Queued {
  readonly claim: Claim;
  readonly leftmost: number;
  readonly rightmost: number;
}

const SKIP_AGENT = 0;
const SKIP_PLACE = 1;
const PAIR = 2;

/** Sets each claim's place. `targets` holds the x of each place from `first` on. */
export function assignInOrder(group: readonly Queued[], first: number, targets: Float64Array): void {
  // The best that the agents so far can do with the first so many places.
  const placed = new Int32Array(targets.length + 1);
  const travel = new Float64Array(targets.length + 1);
  const choices = new Uint8Array(group.reduce((sum, { leftmost, rightmost }) => sum + rightmost - leftmost + 1, 0));
  let cell = 0;
  let known = 0;
  for (const { claim, leftmost, rightmost } of group) {
    const end = rightmost - first + 1;
    placed.fill(placed[known], known, end + 1);
    travel.fill(travel[known], known, end + 1);
    known = end;
    let placedBefore = placed[leftmost - first];
    let travelBefore = travel[leftmost - first];
    for (let k = leftmost - first; k < end; k++, cell++) {
      const pairPlaced = first + k >= claim.first && first + k <= claim.last ? placedBefore + 1 : -1;
      const pairTravel = travelBefore + Math.abs(targets[k] - claim.x);
      placedBefore = placed[k + 1];
      travelBefore = travel[k + 1];
      const pairs = pairPlaced > placed[k] || (pairPlaced === placed[k] && pairTravel < travel[k]);
      const newPlaced = pairs ? pairPlaced : placed[k];
      const newTravel = pairs ? pairTravel : travel[k];
      if (newPlaced < placedBefore || (newPlaced === placedBefore && newTravel >= travelBefore)) continue;
      placed[k + 1] = newPlaced;
      travel[k + 1] = newTravel;
      choices[cell] = pairs ? PAIR : SKIP_PLACE;
    }
  }

  for (let member = group.length - 1, place = Infinity; member >= 0; member--) {
    const { claim, leftmost, rightmost } = group[member];
    cell -= rightmost - leftmost + 1;
    place = Math.min(place, rightmost);
    while (place >= leftmost && choices[cell + (place - leftmost)] === SKIP_PLACE) place--;
    if (place >= leftmost && choices[cell + (place - leftmost)] !== SKIP_AGENT) claim.place = place--;
  }
}
