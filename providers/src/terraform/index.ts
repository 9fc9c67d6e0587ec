// The Terraform bridge. Finding and caching providers is in base/plugins/src/terraform.
export { createBridge, type Bridge, type BridgeOptions } from "./bridge/handlers.js";
export type { LoadedProvider } from "./bridge/bridged-provider.js";
export type { PageKind, ProviderDocs } from "./docs/provider-docs.js";
export { readPluginSchema } from "./plugin/read-schema.js";
export { takeOverProperties, type TerraformObject } from "./bridge/take-over.js";
export { WorkingFolder } from "./bridge/working-folder.js";
export { startTerraformPlugin, type PluginOptions, type TerraformPlugin } from "./plugin/start.js";
export { toPackageSpec } from "./schema/package-spec.js";
export type { ProviderSchema } from "./schema/shapes.js";
export { parseSchema, serializeSchema, STORED_SCHEMA_VERSION } from "./schema/stored.js";
export { namePrefix, packageTokens } from "./schema/tokens.js";
