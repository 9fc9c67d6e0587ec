export { Resource } from "./resource.js";
export type * from "./types.js";
