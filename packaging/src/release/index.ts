// What `package pack` and `package publish` do.
export { languageNamed } from "../packages/languages.js";
export { publishPython, type PythonPublishRequest } from "../python/publish.js";
export type { NpmPackage } from "./npm-packages.js";
export { packPackage } from "./pack.js";
export type { Release } from "./prepare.js";
export { publishPackage } from "./publish.js";
