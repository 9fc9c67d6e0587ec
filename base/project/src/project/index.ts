export { findProjectFile } from "./find.js";
export { findProject, loadProject, readPackages, readRuntime } from "./load.js";
export type * from "./model.js";
export { selectedStack, selectStack } from "./selection.js";
