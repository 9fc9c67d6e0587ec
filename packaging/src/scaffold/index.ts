export { scaffold, suggestName } from "./create.js";
export { installProject } from "./install.js";
export { findPackage, linkRuntime } from "./runtime-link.js";
export { TEMPLATES, findTemplate, type Template } from "./templates.js";
