import { userErrorClass, type UserError as AnyUserError } from "@purlin/support";

/** The code of every error and warning of this workspace, with what it means. */
export const ERROR_CODES = {
  "config/invalid": "A stack's file has a mistake.",
  "config/invalid-key": "A config key is not valid.",
  "config/invalid-path": "A path into a config value is not valid.",
  "config/missing": "The project declares a value that the stack does not set.",
  "config/wrong-type": "A config value is not of its declared type.",
  "file/syntax": "The file is not valid YAML or JSON.",
  "file/uneditable": "The change cannot be made in the file as it is written.",
  "file/unstorable": "The value cannot be written so that it reads back the same.",
  "project/invalid": "The project file has a mistake.",
  "project/not-found": "There is no project file.",
  "secrets/undecryptable": "A secret cannot be decrypted.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;
export type UserError = AnyUserError;
export const UserError = userErrorClass<ErrorCode>();
