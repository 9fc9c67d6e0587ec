export { diskError, isMissing, readIfPresent } from "./disk.js";
export { editFile, withFileLock } from "./edit.js";
export type { ReplaceLocked } from "./edit.js";
export { replaceFile, replaceFileFromStream, writeCache } from "./replace.js";
export type { FileContent, ReplaceOptions } from "./replace.js";
