export type { PropertyMap, PropertyValue } from "../values/types.js";
export { complete, decode, encode } from "./codec.js";
export * from "./descriptors.js";
export { decodeStruct } from "./struct-reader.js";
export { encodeStruct } from "./struct-writer.js";
