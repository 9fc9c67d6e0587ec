export { resourcePaths } from "./export-path.js";
export { npmName } from "./layout/foreign.js";
export { generateManifests } from "./manifests.js";
export { RUNTIMES } from "./options.js";
export type { GeneratedFiles, GenerateOptions, Runtime } from "./options.js";
export { generateSdk } from "./sdk.js";
export { selectModules } from "./select.js";
