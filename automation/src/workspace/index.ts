export { StackSession } from "./stack-session.js";
export { Workspace, type OpenStackOptions } from "./workspace.js";
export { checkOutputPath, readUserFile, writeUserFile } from "./user-files.js";
export type { OutputKind, UserFolder } from "./user-files.js";
