// What the `package` and `schema` commands do. Packing and publishing are in ./release, a project's providers
// in ./plugins, and templates in ./scaffold.
export { addPackage } from "./packages/add.js";
export { compareSchemas } from "./packages/compare.js";
export { formatCode } from "./packages/format-code.js";
export { genSdk, type GeneratedSdk } from "./packages/gen-sdk.js";
export { checkSchema, formatDiagnostic, getSchema, loadPackage } from "./packages/load.js";
export type { SchemaRequest } from "./packages/source.js";
