// What the `package` and `schema` commands do. A project's providers are in ./plugins, and templates in ./scaffold.
export { addPackage } from "./packages/add.js";
export { compareSchemas } from "./packages/compare.js";
export { formatCode } from "./packages/format-code.js";
export { genSdk, type GeneratedSdk } from "./packages/gen-sdk.js";
export { checkSchema, formatDiagnostic, getSchema, loadPackage } from "./packages/load.js";
export { publishPackage } from "./packages/publish.js";
export type { SchemaRequest } from "./packages/source.js";
