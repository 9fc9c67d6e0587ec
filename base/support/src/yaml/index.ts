// YAML as Pulumi's library, go-yaml, reads it. The `yaml` package does the parsing and the printing.
export { yaml } from "./library.js";
export { entryIndex, keyText, nearestNode } from "./nodes.js";
export type { Entry } from "./nodes.js";
export { readYaml } from "./read.js";
export type { YamlDocument } from "./read.js";
export { setOwn } from "./values.js";
export { escapeUnsafeCharacters, formatYaml } from "./write.js";
