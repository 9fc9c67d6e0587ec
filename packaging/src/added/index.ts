// The packages that are added to a project, a component, a provider or a workspace.
export { addPackage, type AddedPackage } from "./add.js";
export { asAddedTo } from "./linkers/index.js";
export { listPackages, type ListedPackage } from "./list.js";
export type { SavedOptions } from "./owner-manifest.js";
export { sdkLanguageOf } from "./owners.js";
export { removePackage } from "./remove.js";
export { restorePackages } from "./restore.js";
