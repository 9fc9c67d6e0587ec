// Publishing is in publish.ts, and left out here because it loads tar and semver.
export { addPackage, restorePackages, type AddedPackage } from "./add.js";
export { compareSchemas } from "./compare.js";
export { genSdk } from "./gen-sdk.js";
export { checkSchema, getSchema, loadPackage } from "./load.js";
export type * from "./source.js";
