export { DEEPEST_NESTING, NestingError, readJson } from "./read.js";
export { jsonBytes, jsonChunks } from "./write.js";
