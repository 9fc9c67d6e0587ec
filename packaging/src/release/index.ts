// What `package pack` and `package publish` do.
export type { NpmPackage } from "./npm-packages.js";
export { packPackage } from "./pack.js";
export type { Release } from "./prepare.js";
export { publishPackage } from "./publish.js";
