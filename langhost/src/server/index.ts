// The language host as a plugin of the Pulumi CLI.
export { LanguageService } from "./language-runtime.js";
export { serveAsPlugin } from "./lifetime.js";
export type { PackageTools } from "./tools.js";
