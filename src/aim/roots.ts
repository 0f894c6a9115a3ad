/** Functions of time, each of which changes sign at most once between changes of sign of the one a level above. */
export interface Ladder {
  /** The top level changes sign at most once in all. Derivatives make such a ladder, by Rolle's theorem. */
  readonly top: number;
  valueAt(level: number, time: number): number;
  /** Whether level 0 is zero but for rounding. It is asked at turning points, where a double root shows no change of sign. */
  grazes(time: number): boolean;
}

/** The one root between two times at which the signs differ: secant steps, and halving whenever they stall. */
function rootBetween(ladder: Ladder, level: number, from: number, to: number, atFrom: number, atTo: number): number {
  let best = from;
  let atBest = atFrom;
  let other = to;
  let atOther = atTo;
  let last = to;
  let atLast = atTo;
  let allowed = Infinity;
  for (;;) {
    if (Math.abs(atOther) < Math.abs(atBest)) {
      last = best;
      atLast = atBest;
      best = other;
      atBest = atOther;
      other = last;
      atOther = atLast;
    }
    const half = (other - best) / 2;
    const least = Number.EPSILON * best + Number.MIN_VALUE;
    if (atBest === 0 || Math.abs(half) <= least) return best;
    const secant = (last - best) * (atBest / (atBest - atLast));
    const trusted = secant / half >= 0 && Math.max(Math.abs(secant), least) < Math.min(Math.abs(half), allowed);
    const step = trusted ? secant : half;
    allowed = trusted ? Math.min(allowed, Math.abs(half)) / 2 : Infinity;
    last = best;
    atLast = atBest;
    best += Math.abs(step) > least ? step : Math.sign(half) * least;
    atBest = ladder.valueAt(level, best);
    if (atBest < 0 === atOther < 0) {
      other = last;
      atOther = atLast;
    }
  }
}

/** Every root of a level in [from, to], ascending; `from` is not negative. No close pair can be stepped over. */
export function rootsOf(ladder: Ladder, from: number, to: number, level: number = 0): number[] {
  const turns = level < ladder.top ? rootsOf(ladder, from, to, level + 1) : [];
  turns.push(to);
  let start = from;
  let atStart = ladder.valueAt(level, from);
  const roots = atStart === 0 ? [from] : [];
  for (const end of turns) {
    if (end === start) continue;
    const atEnd = level === 0 && end < to && ladder.grazes(end) ? 0 : ladder.valueAt(level, end);
    if (atEnd === 0) roots.push(end);
    else if (atStart !== 0 && atStart < 0 !== atEnd < 0)
      roots.push(rootBetween(ladder, level, start, end, atStart, atEnd));
    start = end;
    atStart = atEnd;
  }
  return roots;
}
