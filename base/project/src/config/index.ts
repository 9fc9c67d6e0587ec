export { fullKey, shortKey } from "./keys.js";
export type * from "./model.js";
export { checkChange, configAt, parseAddress } from "./paths.js";
export type { ConfigAddress } from "./paths.js";
export { effectiveConfig, resolveConfig, undecryptableAt } from "./resolve.js";
export { StackFile, stackFilePath } from "./stack-file.js";
export { describeType, matchesType } from "./types.js";
export { ciphertextsIn, coerceText, configText, holdsSecret, isSecure, mapSecrets } from "./values.js";
