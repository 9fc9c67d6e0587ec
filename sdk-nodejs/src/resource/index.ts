import "../wiring.js";

export * from "./hooks.js";
export { mergeOptions } from "./merge-options.js";
export type * from "./options.js";
export {
  ComponentResource,
  CustomResource,
  DependencyProviderResource,
  DependencyResource,
  ProviderResource,
  Resource,
  resourceName,
  resourceType,
  rootStackResource,
} from "./resource.js";
export type * from "./state-migrations.js";
export { allAliases, createUrn } from "./urns.js";
