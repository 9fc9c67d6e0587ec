export * from "./equal.js";
export * from "./paths.js";
export * from "./secret-signals.js";
export * from "./signatures.js";
export * from "./skipped-applies.js";
export * from "./types.js";
export * from "./unreadable.js";
export * from "./walk.js";
