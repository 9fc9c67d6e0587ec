// Which provider a project has pinned.
export { formatAddress, parseAddress, PUBLIC_HOSTS } from "./address.js";
export { readLock, removePin, savePin } from "./lock-file.js";
export { BASE_PLUGIN, fromParameterization, toParameterization } from "./parameter.js";
export { isPath, type Pin } from "./pin.js";
export { newestFitting } from "./versions.js";

// Finding its program, on disk or in a registry.
export { readNote, writeNote, type Context } from "./cache-folder.js";
export { describedByName, keepCopy, locateLocal, openLocal, verifyLocal } from "./local.js";
export { mirrorOrigin } from "./mirror.js";
export { checkIsProgram, notAProvider } from "./program.js";
export { fetchPinned, pinRelease } from "./released.js";
export { findStored, type Installed, type Pinned } from "./store.js";
