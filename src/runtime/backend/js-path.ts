/** False in "dodgekit/wasm-only", whose build replaces this file and leaves out the JS side of each module. */
export const HAS_JS_PATH: boolean = true;
