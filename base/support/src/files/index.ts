export { backUpFile } from "./backup.js";
export {
  cacheKeyOf,
  fileStamp,
  folderIdentity,
  readCache,
  readJsonCache,
  writeCache,
  writeJsonCache,
} from "./cache.js";
export type { FileStamp } from "./cache.js";
export { diskError, isMissing, readIfPresent } from "./disk.js";
export { editFile, withFileLock } from "./edit.js";
export type { ReplaceLocked } from "./edit.js";
export { replaceFile, replaceFileFromStream } from "./replace.js";
export type { FileContent, ReplaceOptions } from "./replace.js";
export { syncFolder } from "./sync-folder.js";
export { isReplaceable } from "./target.js";
export { readJsonObject } from "./json-file.js";
export {
  checkOutputPath,
  overUserFile,
  readUserFile,
  writeUserFile,
  type OutputKind,
  type UserFolder,
} from "./user-files.js";
export { lockFile } from "./lock.js";
