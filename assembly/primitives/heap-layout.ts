// WASM memory, as the kernels and the host both see it:
// static data | two words | scratch, growing up ... resident arrays, growing down.

/** Holds the first free address of scratch. */
export const TOP_ADDRESS: i32 = 65528;
/** Holds the address at which scratch must end. */
export const LIMIT_ADDRESS: i32 = 65532;
export const SCRATCH_START: i32 = 65536;
/** Each array follows a header whose first word is its size in bytes. */
export const HEADER_BYTES: i32 = 16;
