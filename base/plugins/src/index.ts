export { acquirePlugin } from "./acquire.js";
export { installedPlugins, Marker, removeInstalled, type InstalledPlugin } from "./cache.js";
export { connectPlugin } from "./connect.js";
export { binaryCommand, commandInFolder, findPlugin, PLUGIN_PROJECT_FILE } from "./find.js";
export { createPluginHost, providerEnvironment, startProvider } from "./host.js";
export { checkSpec, pluginLabel, sameVersion } from "./naming.js";
export { isPluginCrash, startPlugin } from "./start.js";
export { whileUnchanged } from "./changes.js";
export * from "./types.js";
