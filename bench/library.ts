// The built package, as users get it. This folder has a package.json of its own, so it cannot say "dodgekit".
export * from "../dist/index.js";
