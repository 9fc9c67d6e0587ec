export type { DownloadProgress, InstalledPlugin, PluginSpec } from "@purlin/plugins";
export { projectPluginHost, type ProjectHostOptions } from "./host.js";
export { ensurePlugins, installPlugin, listPlugins, removePlugins } from "./manage.js";
export type { InstallContext, PluginDetails, PluginFilter, PluginToInstall } from "./manage.js";
export { fetchPluginSchema, type PluginSchemaRequest } from "./schema.js";
export { pluginSearch, type PluginContext } from "./search.js";
export { projectPlugins } from "./required.js";
