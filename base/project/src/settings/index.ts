export { Field } from "./field.js";
export { SettingsFile } from "./settings-file.js";
export { checkStorable } from "./storable.js";
export type { ValuePath } from "./value-path.js";
