import { userErrorClass, type UserError as AnyUserError } from "./errors.js";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "file/busy": "Another command is changing the file.",
  "file/encoding": "The file is not in an encoding that Purlin reads.",
  "file/io": "A file cannot be read or written.",
  "file/syntax": "The file is not valid YAML or JSON.",
  "file/too-large": "The file is past a limit of size or nesting.",
  "file/unusable": "A path that was given cannot be used.",
  "package/missing-tool": "The command needs an optional package that is not installed.",
  "project/invalid-name": "The project's name is not valid.",
  "proxy/invalid": "A proxy variable is not the URL of an HTTP proxy.",
  "proxy/range": "NO_PROXY has a range, and the server is given as an address.",
  "stack/invalid-name": "The stack's name is not valid.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
