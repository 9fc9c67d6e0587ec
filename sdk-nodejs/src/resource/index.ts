import "../wiring.js";

export * from "./hooks.js";
export { mergeOptions } from "./merge-options.js";
export type * from "./options.js";
export * from "./resource.js";
export { allAliases, createUrn } from "./urns.js";
