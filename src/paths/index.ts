export { assignCover } from "./assign-cover.ts";
export { findCover } from "./find-cover.ts";
export { findPath } from "./find-path.ts";
export { followPath } from "./follow-path.ts";
export type { Cover, CoverOptions, Enemy, FollowOptions, Path, PathOptions, Peek, Steering } from "./types.ts";
