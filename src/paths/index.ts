export { assignCover } from "./assign-cover.ts";
export { findCover } from "./find-cover.ts";
export { findPath } from "./find-path.ts";
export { followPath } from "./follow-path.ts";
export { pathIsClear } from "./path-is-clear.ts";
export type {
  ClearOptions,
  Cover,
  CoverOptions,
  Enemy,
  FollowOptions,
  Path,
  PathOptions,
  Peek,
  Steering,
} from "./types.ts";
