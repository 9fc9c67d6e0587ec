// The tags of google.protobuf.Struct, Value and ListValue: a field's number, shifted, and its wire type.
export const STRUCT_ENTRY = 0x0a;
export const ENTRY_KEY = 0x0a;
export const ENTRY_VALUE = 0x12;
export const LIST_ITEM = 0x0a;
export const VALUE_NULL = 0x08;
export const VALUE_NUMBER = 0x11;
export const VALUE_STRING = 0x1a;
export const VALUE_BOOL = 0x20;
export const VALUE_STRUCT = 0x2a;
export const VALUE_LIST = 0x32;
