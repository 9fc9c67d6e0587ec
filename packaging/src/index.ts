// What the `package` and `schema` commands do. Added packages are in ./added, packing and publishing in ./release, a project's providers
// in ./plugins, and templates in ./scaffold.
export { changelogOf } from "@purlin/schema";
export { formatCode } from "./packages/format-code.js";
export { genSdk, type GeneratedSdk } from "./packages/gen-sdk.js";
export { checkSchema, formatDiagnostic, getSchema, loadPackage } from "./packages/load.js";
export type { SchemaRequest } from "./packages/source.js";
export { describePackage, genDocs } from "./packages/reference-docs.js";
