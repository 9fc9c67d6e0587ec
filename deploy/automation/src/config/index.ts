export { copyConfig, type CopyOptions } from "./copy.js";
export { refreshConfig } from "./refresh.js";
export { getConfig, listConfig, type ConfigEntry, type ListedConfig } from "./read.js";
export { VALUE_TYPES, type ValueType } from "./typed-values.js";
export { parseConfigJson, removeConfig, setConfig, type ConfigAssignment } from "./write.js";
