export { addPackage, restorePackages, type AddedPackage } from "./add.js";
export { compareSchemas } from "./compare.js";
export { genSdk } from "./gen-sdk.js";
export { checkSchema, getSchema, loadPackage } from "./load.js";
export type * from "./source.js";
