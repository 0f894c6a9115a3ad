// The numbers that set how agents treat each other. Times are in seconds.

/** Close quarters begin at a gap of this share of the touching distance, plus what the two can close in a step. */
export const CLOSE: f64 = 0.3;
/** An agent heeds one that within this time it would pass by less than this share of the touching distance. */
export const COURSE_TIME: f64 = 2;
export const BERTH: f64 = 0.2;
/** A wish of this share of top speed has full zeal. */
export const EARNEST: f64 = 0.5;
/** An agent is pushed back against its wish at no more than this share of its top speed, or crowds would carry it off. */
export const RETREAT: f64 = 0.15;

// The right of way goes to the better claim.
/** Wishes in this direction have the better claim, so that at a doorway a whole stream wins together. */
export const FAVOURED_X: f64 = 0.56;
export const FAVOURED_Y: f64 = 0.42;
/** So does going anywhere, being the heavier, and gaining ground head-on. */
export const WALKING_CLAIM: f64 = 2;
export const MASS_CLAIM: f64 = 0.2;
export const MOMENTUM_CLAIM: f64 = 8;
/** The claim of mass soars as the `HEFT` nears this. If slight odds counted for much, a mixed crowd would lock. */
export const OVERWHELMING: f64 = 1.02;
/** It counts for this much more where one is idle, so that a soldier goes round a parked tank. */
export const IDLE_MASS_CLAIM: f64 = 3;
/** How steeply the better claim takes it. A switch would flicker between equals. */
export const STEEPNESS: f64 = 3;

// The one that yields backs off.
/** The share of its own motion that a neighbour passes on. Below 1, so that a push fades along a chain. */
export const PUSH_PASSED_ON: f64 = 0.95;
/** Two may close their gap at a rate that would take this time, or this many steps, and neither back off. */
export const CLOSING_TIME: f64 = 0.25;
export const CLOSING_STEPS: f64 = 3.3;
/** Above 1, so that it opens the gap and does not merely keep it. */
export const BACKING: f64 = 1.4;
/** Within this share of the touching distance it also gives up its wish, by this many times over when they touch. */
export const CRAMPED: f64 = 0.05;
export const WAITING: f64 = 1.2;
/** The gap that agents keep if they can, as a share of the touching distance: in full contact no push would get through. */
export const ELBOW_ROOM: f64 = 0.1;
export const PARTING_TIME: f64 = 0.067;

// A collision that is foreseen is a penalty.
/** 1 over the foresight. Looking far ahead sorts walkers into lanes, but would keep the slow from their places among others. */
export const IDLE_HASTE: f64 = 1;
export const EAGER_HASTE: f64 = 0.5;
/** Its weight is loose where either has less than this zeal, so that agents can nudge into a standing crowd. */
export const IDLE_ZEAL: f64 = 0.8;
export const FIRM: f64 = 20;
export const LOOSE: f64 = 2;
/** A follower counts on its leader to speed up, by this share of what both lack of their wishes. */
export const FOLLOW: f64 = 0.25;
/** Wishes go the same way if the cosine between them is above this, and the leader's is this share as fast. */
export const SAME_WAY: f64 = 0.7;
export const PLODDING: f64 = 0.6;
/** It looks further ahead by this share for one that is far heavier, and so steps aside sooner than run before it. */
export const SIDESTEP: f64 = 0.9;
/** It goes round one that is lighter by this many times the square of its regard for it, up to wholly. */
export const ROUND_LIGHT: f64 = 8;
