// A project's own file, and which of its stacks is selected.
export * from "./project/index.js";
// A stack's file, and the config in it.
export * from "./config/index.js";
// Any YAML or JSON file that people edit: read with positions, and saved with its comments.
export * from "./settings/index.js";
